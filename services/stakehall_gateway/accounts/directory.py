"""Finding, making and changing accounts. A `player` is an account's id."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from stakehall.messages.names import BOT_ACCOUNT_PREFIX, ID_PREFIX, trimmed
from stakehall.messages.records.accounts import Account, ErasedAccount, Login
from stakehall.messages.refusals import Refusal, Unavailable, erased
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.grants import Grants
from stakehall_gateway.accounts.guesses import Guesses, owner_key
from stakehall_gateway.accounts.name_index import NameIndex
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.accounts.usernames import skeleton
from stakehall_gateway.http.addresses import Addresses

_LOGGED_IN = "logged_in"
"""The count of wrong passwords from callers who hold one of the account's tokens."""


def new_player_id(*, bot: bool = False) -> str:
    return (BOT_ACCOUNT_PREFIX if bot else ID_PREFIX) + secrets.token_hex(8)


class Accounts:
    def __init__(self, context: Context, registry: Registry, addresses: Addresses) -> None:
        self.by_id = registry.of(Account)
        self.by_name = NameIndex()
        self.grants = Grants(context, registry)
        self.passwords = Passwords()
        self.guesses = Guesses(context)
        self._registry = registry
        self._addresses = addresses
        registry.follow(Account, lambda _, old, new: self.by_name.replace(old, new))

    async def find(self, name: str) -> Account | None:
        """Asks the store first, since the name may have just passed to somebody else at another gateway."""
        await self._registry.catch_up()
        return self.by_name.find(trimmed(name))

    async def named(self, name: str) -> Account:
        [account] = await self.all_named([name])
        return account

    async def all_named(self, names: Sequence[str]) -> list[Account]:
        """Like `find`, but refuses a name that nobody has."""
        if names:
            await self._registry.catch_up()
        return [self.by_name.find(name) or _no_such_player(name) for name in map(trimmed, names)]

    async def signed_up(self, name: str) -> Account:
        """Like `named`, but refuses a guest."""
        if (account := await self.named(name)).guest:
            detail = f"{account.name} is a guest, and has no chips and no password"
            raise Refusal("invalid", detail, cause="is_a_guest", name=account.name)
        return account

    async def current(self, player: str) -> Account:
        """With whatever another gateway has just changed."""
        await self._registry.catch_up()
        return self.own(player)

    def own(self, player: str) -> Account:
        """A caller's account, which may have been erased since their token was checked."""
        if account := self.by_id.get(player):
            return account
        raise erased()

    async def create(
        self,
        player: str,
        name: str,
        password: str | None = None,
        *,
        country: str | None = None,
        avatar: str | None = None,
        admit: Callable[[], EntryChanges] = dict,
    ) -> Account:
        """`player` is a `new_player_id`, or the id of a guest, whose other logins then end.

        `admit` may refuse. Its changes are stored with the account, or not at all.
        """
        hashed = await self.passwords.hash(password) if password else None
        given = {"name": name, "password_hash": hashed, "country": country, "avatar": avatar}
        fields: dict[str, Any] = {field: value for field, value in given.items() if value}

        def decide() -> EntryChanges:
            admitted = admit()
            self.by_name.refuse_taken(name)
            if player in self._registry.of(ErasedAccount):  # a guest, while their password was being hashed
                raise erased()
            if not (old := self.by_id.get(player)):
                return {**admitted, Account.key(player): Account(id=player, created_at=now_ms(), **fields)}
            if not old.guest:
                raise Refusal("already_done", f"this guest has signed up already, as {old.name}")
            member = old.model_copy(update={**fields, "guest": False, "epoch": old.epoch + 1})
            return {**admitted, Account.key(player): member}

        await self._registry.write(decide, lock=f"name {skeleton(name)}")
        account = self.own(player)
        await self.grant(player)
        return account

    async def grant(self, player: str) -> None:
        """If the wallet is away, the chips come later: after a 503 the client would find its name taken."""
        with suppress(Unavailable):
            await self.grants.ask(player)

    async def verify(self, name: str, password: str, origin: Origin) -> Account:
        await self._registry.catch_up()
        account = self.by_name.find(trimmed(name))
        owner = owner_key(account.id) if account else owner_key(name, exists=False)
        origin = replace(origin, salt=account.data_key if account else "")
        last_address = await self._addresses.of(account.id if account else name)
        count = await self.guesses.count_for(owner, origin, last_address if account else None)
        if not await self._is_password(owner, count, password, account) or not account:
            raise Refusal("unauthorized", "that name and password do not go together")
        await self.guesses.remember(owner, origin)
        return account

    async def change(self, player: str, name: str | None = None, **fields: object) -> Account:
        """If `name` is taken, nothing changes."""

        def decide() -> EntryChanges:
            account = self.own(player)
            if name:
                self.by_name.refuse_taken(name, but_for=player)
            return {Account.key(player): account.model_copy(update={**fields, "name": name or account.name})}

        await self._registry.write(decide, lock=name and f"name {skeleton(name)}")
        return self.own(player)

    async def set_password(
        self,
        player: str,
        password: str,
        *,
        in_epoch: int | None = None,
        keep_login: str = "",
        is_reset: bool = False,
    ) -> None:
        """Ends every login but `keep_login`. With `in_epoch`, only if no password has been set since."""
        hashed = await self.passwords.hash(password)

        def decide() -> EntryChanges:
            account, kept = self.own(player), self._registry.of(Login).get(keep_login)
            if in_epoch not in (None, account.epoch) or (kept and kept.epoch != account.epoch):
                raise Refusal("unauthorized", "the password has just been changed; log in again")
            epoch = account.epoch + 1
            fields = {"password_hash": hashed, "epoch": epoch}
            if is_reset:
                fields |= {"password_reset_at": now_ms(), "password_reset_epoch": epoch}
            changes: EntryChanges = {Account.key(player): account.model_copy(update=fields)}
            if not kept:
                return changes
            kept = kept.model_copy(update={"epoch": epoch, "has_set_password": True})
            return {**changes, Login.key(keep_login): kept}

        await self._registry.write(decide)

    async def change_password(self, player: str, current: str, new: str, keep_login: str) -> None:
        account = await self.current(player)
        await self.confirm_password(account, current)
        await self.set_password(player, new, in_epoch=account.epoch, keep_login=keep_login)

    async def confirm_password(self, account: Account, password: str) -> None:
        """For a caller who holds one of the account's tokens."""
        if not await self._is_password(owner_key(account.id), _LOGGED_IN, password, account):
            raise Refusal("forbidden", "that is not your present password", cause="wrong_password")

    async def _is_password(self, owner: str, count: str, password: str, account: Account | None) -> bool:
        hashed = account.password_hash if account else None
        return await self.guesses.judge(owner, count, lambda: self.passwords.match(password, hashed))


def _no_such_player(name: str) -> NoReturn:
    raise Refusal("not_found", f"there is no player called {name}", cause="no_such_player", name=name)
