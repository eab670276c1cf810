"""Bearer tokens. Only their hashes are stored."""

import hashlib
import secrets
import time
from collections import OrderedDict

from stakehall.messages.records.accounts import Account, Login, LoginsChanged
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.buckets import Bucket
from stakehall_gateway.accounts.directory import Accounts
from stakehall_gateway.admin.bans import Bans

TRUSTED_S = 10.0
"""How long a token is taken on trust once checked. It bounds the harm of a lost notice of a logout."""


class Logins:
    def __init__(self, context: Context, accounts: Accounts, bans: Bans) -> None:
        self.bucket = Bucket(context.connection, "LOGINS", Login, keep_ms=context.settings.login_lifetime)
        self._context = context
        self._accounts = accounts
        self._bans = bans
        self._trusted: OrderedDict[str, tuple[Login, float]] = OrderedDict()
        self._doubts = 0

    async def issue(self, account: Account) -> str:
        self._bans.check(account.name)
        token = secrets.token_urlsafe(32)
        expires_at = now_ms() + self._context.settings.login_lifetime
        await self.bucket.put(
            token_key(token), Login(player=account.name, epoch=account.epoch, expires_at=expires_at)
        )
        return token

    async def check(self, token: str) -> Login:
        key, now = token_key(token), time.monotonic()
        while self._trusted and next(iter(self._trusted.values()))[1] < now - TRUSTED_S:
            self._trusted.popitem(last=False)
        login = self._trusted[key][0] if key in self._trusted else await self._fetch(key)
        if not login or login.expires_at <= now_ms():
            raise Refusal("unauthorized", "this token is unknown or has expired; log in again")
        self._bans.check(login.player)
        return login

    async def revoke(self, token: str) -> None:
        login = await self.check(token)
        await self.bucket.delete(token_key(token))
        self.announce_change(login.player)

    async def end_others(self, account: Account, token: str, login: Login) -> None:
        """Carries one login over into the account's new epoch, and has every gateway drop the rest."""
        try:
            await self.bucket.put(
                token_key(token), login.model_copy(update={"epoch": account.epoch, "has_set_password": True})
            )
        finally:
            self.announce_change(account.name)

    def announce_change(self, player: str) -> None:
        self.doubt(player)
        self._context.bus.announce(LoginsChanged(player=player))

    def doubt(self, player: str) -> None:
        self._doubts += 1
        for key in [key for key, (login, _) in self._trusted.items() if login.player == player]:
            del self._trusted[key]

    async def _fetch(self, key: str) -> Login | None:
        doubts = self._doubts
        login = await self.bucket.get(key)
        account = await self._accounts.find(login.player) if login else None
        if not login or not account or account.epoch != login.epoch:
            return None
        if doubts == self._doubts:  # otherwise it may have been revoked while being fetched
            self._trusted.setdefault(key, (login, time.monotonic()))
        return login


def token_key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
