"""Bearer tokens. Only their hashes are stored, and every gateway holds them all in memory."""

import hashlib
import secrets

from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.admin.bans import Bans

MAX_LOGINS = 1000
"""Of one account. Another ends the oldest."""


class Logins:
    def __init__(self, context: Context, registry: Registry, bans: Bans) -> None:
        self._context = context
        self._registry = registry
        self._logins = registry.of(Login)
        self._accounts = registry.of(Account)
        self._bans = bans
        self._by_player: dict[str, set[str]] = {}
        registry.follow(Login, self._on_login)

    async def issue(self, account: Account) -> str:
        self._bans.check(account.id)
        token = secrets.token_urlsafe(32)
        expires_at = now_ms() + self._context.settings.login_lifetime
        login = Login(player=account.id, epoch=account.epoch, expires_at=expires_at)

        def decide() -> EntryChanges:
            own = self._by_player.get(account.id, ())
            oldest = sorted(own, key=lambda each: self._logins[each].expires_at)[: 1 - MAX_LOGINS or None]
            return {**dict.fromkeys(map(Login.key, oldest)), Login.key(login_id(token)): login}

        await self._registry.write(decide)
        return token

    async def check(self, token: str) -> Login:
        """Reads the store only for a token that this gateway does not know."""
        self._registry.check()
        if (key := login_id(token)) not in self._logins:
            await self._registry.catch_up()
        if not (login := self._logins.get(key)) or not self._holds(login):
            raise Refusal("unauthorized", "this token is unknown or has expired; log in again")
        self._bans.check(login.player)
        return login

    async def revoke(self, token: str) -> None:
        await self._registry.write(lambda: {Login.key(login_id(token)): None})

    def lapsed(self) -> list[str]:
        """The keys of those that let nobody in any more."""
        return [Login.key(key) for key, login in self._logins.items() if not self._holds(login)]

    def _holds(self, login: Login) -> bool:
        account = self._accounts.get(login.player)
        return account is not None and account.epoch == login.epoch and login.expires_at > now_ms()

    def _on_login(self, key: str, old: Login | None, new: Login | None) -> None:
        if new:
            self._by_player.setdefault(new.player, set()).add(key)
        elif old:
            self._by_player[old.player].remove(key)
            if not self._by_player[old.player]:
                del self._by_player[old.player]


def login_id(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
