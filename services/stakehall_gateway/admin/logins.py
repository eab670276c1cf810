"""The admin's password and the tokens that it gives. Only hashes of either are stored."""

import secrets

from stakehall.messages.records.accounts import Login
from stakehall.messages.records.admin import AdminPassword
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.buckets import Bucket
from stakehall_gateway.accounts.guesses import ADMIN, Guesses
from stakehall_gateway.accounts.logins import token_key
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.http.addresses import network_of
from stakehall_gateway.rates import Window

LIFETIME_MS = 12 * 3_600_000

_KEY = "password"


class AdminLogins:
    def __init__(self, context: Context, passwords: Passwords, guesses: Guesses) -> None:
        self.password = Bucket(context.connection, "ADMIN", AdminPassword)
        self.tokens = Bucket(context.connection, "ADMIN_LOGINS", Login, keep_ms=LIFETIME_MS)
        self._context = context
        self._passwords = passwords
        self._guesses = guesses
        self._tries = Window(60, "too many tries at the admin's password")

    async def set_password(self, password: str, origin: Origin) -> None:
        hashed = await self._passwords.hash(password)
        await self.password.change(
            _KEY, lambda old: AdminPassword(hash=hashed, epoch=old.epoch + 1 if old else 0)
        )
        await self._guesses.remember(ADMIN, origin)

    async def verify(self, password: str, origin: Origin) -> AdminPassword:
        settings = self._context.settings
        count = await self._guesses.count_for(ADMIN, origin)
        if settings.rate_limits:
            # A guesser at the admin's own address does not use up the tries of the admin's device.
            caller = count if origin.device and count == origin.marks[0] else network_of(origin.address)
            self._tries.count(caller, settings.limits.admin_logins_a_minute)
        if not (stored := await self.password.get(_KEY)):
            raise Refusal("unauthorized", "the admin has no password yet; run `stakehall admin set-password`")
        if not await self._guesses.judge(ADMIN, count, lambda: self._passwords.match(password, stored.hash)):
            raise Refusal("unauthorized", "that is not the admin's password")
        await self._guesses.remember(ADMIN, origin)
        return stored

    async def issue(self, password: AdminPassword) -> tuple[str, Login]:
        token = secrets.token_urlsafe(32)
        login = Login(player="", epoch=password.epoch, expires_at=now_ms() + LIFETIME_MS)
        await self.tokens.put(token_key(token), login)
        return token, login

    async def holds(self, token: str) -> bool:
        """Asks the store each time, so a logout or a new password counts at once at every gateway."""
        login = await self.tokens.get(token_key(token))
        if not login or login.expires_at <= now_ms():
            return False
        password = await self.password.get(_KEY)
        return password is not None and password.epoch == login.epoch

    async def revoke(self, token: str) -> None:
        await self.tokens.delete(token_key(token))
