"""The admin's password and the tokens that it gives. Only hashes of either are stored."""

import secrets

from stakehall.messages.records.admin import ADMIN_PASSWORD_ID, AdminLogin, AdminPassword
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.guesses import ADMIN, Guesses
from stakehall_gateway.accounts.logins import login_id
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.http.addresses import network_of
from stakehall_gateway.rates.hall_rate import HallRate

LIFETIME_MS = 12 * 3_600_000


class AdminLogins:
    def __init__(self, context: Context, registry: Registry, passwords: Passwords, guesses: Guesses) -> None:
        self._registry = registry
        self._logins = registry.of(AdminLogin)
        self._passwords = passwords
        self._guesses = guesses
        self._tries = HallRate(context, "admin_logins_a_minute", 60, "too many tries at the admin's password")

    async def set_password(self, password: str, origin: Origin) -> None:
        hashed = await self._passwords.hash(password)

        def decide() -> EntryChanges:
            epoch = self._password.epoch + 1 if self._password else 0
            return {AdminPassword.key(ADMIN_PASSWORD_ID): AdminPassword(hash=hashed, epoch=epoch)}

        await self._registry.write(decide)
        await self._guesses.remember(ADMIN, origin)

    async def verify(self, password: str, origin: Origin) -> AdminPassword:
        count = await self._guesses.count_for(ADMIN, origin)
        # A guesser at the admin's own address does not use up the tries of the admin's device.
        is_own_device = origin.device and count == origin.marks[0]
        await self._tries.count(count if is_own_device else network_of(origin.address))
        await self._registry.catch_up()
        if not (stored := self._password):
            raise Refusal("unauthorized", "the admin has no password yet; run `stakehall admin set-password`")
        if not await self._guesses.judge(ADMIN, count, lambda: self._passwords.match(password, stored.hash)):
            raise Refusal("unauthorized", "that is not the admin's password")
        await self._guesses.remember(ADMIN, origin)
        return stored

    async def issue(self, password: AdminPassword) -> tuple[str, AdminLogin]:
        token = secrets.token_urlsafe(32)
        login = AdminLogin(epoch=password.epoch, expires_at=now_ms() + LIFETIME_MS)
        await self._registry.write(lambda: {AdminLogin.key(login_id(token)): login})
        return token, login

    async def holds(self, token: str) -> bool:
        """Asks the store each time, so a logout or a new password counts at once at every gateway."""
        await self._registry.catch_up()
        login = self._logins.get(login_id(token))
        return login is not None and self._holds(login)

    async def revoke(self, token: str) -> None:
        await self._registry.write(lambda: {AdminLogin.key(login_id(token)): None})

    def lapsed(self) -> list[str]:
        """The keys of those that let nobody in any more."""
        return [AdminLogin.key(key) for key, login in self._logins.items() if not self._holds(login)]

    @property
    def _password(self) -> AdminPassword | None:
        return self._registry.of(AdminPassword).get(ADMIN_PASSWORD_ID)

    def _holds(self, login: AdminLogin) -> bool:
        return bool(self._password and self._password.epoch == login.epoch and login.expires_at > now_ms())
