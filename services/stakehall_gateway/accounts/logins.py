"""Bearer tokens. Only their hashes are stored, and every gateway holds them all in memory."""

import hashlib
import secrets
from contextlib import suppress

from stakehall.messages.records.accounts import Account, ErasedAccount, Login
from stakehall.messages.refusals import Refusal, Unavailable, erased
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.visits import Visits
from stakehall_gateway.admin.bans import Bans

MAX_LOGINS = 1000
"""Of one account. Another ends the oldest."""

_GUEST_SLACK = 1.1
"""A guest's login is stored with this many lifetimes, so that not every request has to renew it."""


class Logins:
    def __init__(self, context: Context, registry: Registry, bans: Bans, visits: Visits) -> None:
        self._context = context
        self._registry = registry
        self._logins = registry.of(Login)
        self._accounts = registry.of(Account)
        self._bans = bans
        self._visits = visits
        self._by_player: dict[str, set[str]] = {}
        registry.follow(Login, self._on_login)

    async def issue(self, account: Account) -> str:
        self._bans.check(account.id)
        token = secrets.token_urlsafe(32)
        login = Login(player=account.id, epoch=account.epoch, expires_at=self._expiry(account))

        def decide() -> EntryChanges:
            own = self._by_player.get(account.id, ())
            oldest = sorted(own, key=lambda each: self._logins[each].expires_at)[: 1 - MAX_LOGINS or None]
            return {**dict.fromkeys(map(Login.key, oldest)), Login.key(login_id(token)): login}

        await self._registry.write(decide)
        return token

    async def find(self, token: str) -> Login:
        """Even a banned player's. Reads the store only for a token that this gateway does not know."""
        self._registry.check()
        if (key := login_id(token)) not in self._logins:
            await self._registry.catch_up()
        if not (login := self._logins.get(key)) or not self._holds(login):
            if login and login.player in self._registry.of(ErasedAccount):
                raise erased()
            owner = self._accounts.get(login.player) if login else None
            if login and owner and owner.password_reset_epoch == login.epoch + 1:
                detail = "the admin has reset this account's password; log in with the new one"
                raise Refusal("unauthorized", detail, cause="password_reset")
            raise Refusal("unauthorized", "this token is unknown or has expired; log in again")
        return login

    async def check(self, token: str) -> Login:
        """Like `find`, but refuses one who may not come in now. It counts as a visit."""
        login, settings = await self.find(token), self._context.settings
        self._bans.check(login.player)
        if (account := self._accounts[login.player]).guest:
            await self._refuse_unless_guests_may_stay()
            await self._renew(login_id(token), login, account, settings.guest_lifetime)
        elif account.bot:  # nobody is there to log it in again
            await self._renew(login_id(token), login, account, settings.login_lifetime * 9 // 10)
        self._visits.note(login.player)
        return login

    async def guest_behind(self, token: str) -> str | None:
        """The guest who has this token, even if the hall takes none now. Raises `banned`."""
        await self._registry.catch_up()
        login = self._logins.get(login_id(token))
        if not (login and self._holds(login) and self._accounts[login.player].guest):
            return None
        self._bans.check(login.player)
        return login.player

    async def revoke(self, token: str) -> None:
        await self._registry.write(lambda: {Login.key(login_id(token)): None})

    def expiries(self, player: str) -> list[int]:
        logins = (self._logins[key] for key in self._by_player.get(player, ()))
        return sorted(login.expires_at for login in logins if self._holds(login))

    def lapsed(self) -> list[str]:
        """The keys of those that let nobody in any more."""
        return [Login.key(key) for key, login in self._logins.items() if not self._holds(login)]

    def is_in_force(self, key: str) -> bool:
        return key in self._logins and self._holds(self._logins[key])

    def has_any(self, player: str) -> bool:
        return any(self._holds(self._logins[key]) for key in self._by_player.get(player, ()))

    def _expiry(self, account: Account) -> int:
        settings = self._context.settings
        return now_ms() + (
            round(settings.guest_lifetime * _GUEST_SLACK) if account.guest else settings.login_lifetime
        )

    async def _refuse_unless_guests_may_stay(self) -> None:
        if not self._context.settings.takes_guests:
            await self._context.edits.catch_up()  # the admin may have just opened it, at another gateway
        if not self._context.settings.takes_guests:
            raise Refusal("unauthorized", "this hall takes no guests now; log in", cause="no_guests")

    async def _renew(self, key: str, login: Login, account: Account, least_ms: int) -> None:
        """Gives a login its whole lifetime again, once it has less than `least_ms` left."""

        def is_due(login: Login) -> bool:
            return login.expires_at < now_ms() + least_ms

        def decide() -> EntryChanges:
            if not (stored := self._logins.get(key)) or not is_due(stored):
                return {}
            return {Login.key(key): stored.model_copy(update={"expires_at": self._expiry(account)})}

        if is_due(login):
            with suppress(Unavailable):  # their next request tries again
                await self._registry.write(decide)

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
