"""Accounts, and the chips that each is given once."""

from collections.abc import Callable
from contextlib import suppress

from stakehall.messages.calls.wallet import BookOnce
from stakehall.messages.names import token, trimmed
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.stakes import Granted, account_subject
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.buckets import Bucket
from stakehall.store.streams import Conflict
from stakehall_gateway.accounts.guesses import Guesses, owner_key
from stakehall_gateway.accounts.name_index import NameIndex
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.http.addresses import Addresses

_LOGGED_IN = "logged_in"
"""The count of wrong passwords from callers who hold one of the account's tokens."""


class Accounts:
    def __init__(self, context: Context, addresses: Addresses) -> None:
        self.bucket = Bucket(context.connection, "ACCOUNTS", Account)
        self.names = NameIndex(context.connection, self.bucket)
        self.passwords = Passwords()
        self.guesses = Guesses(context)
        self._context = context
        self._addresses = addresses

    async def find(self, name: str) -> Account | None:
        return await self.bucket.get(token(trimmed(name)))

    async def named(self, name: str) -> Account:
        name = trimmed(name)
        if account := await self.find(name):
            return account
        raise Refusal("not_found", f"there is no player called {name}", cause="no_such_player", name=name)

    async def create(
        self, name: str, password: str | None, *, country: str | None = None, avatar: str | None = None
    ) -> Account:
        hashed = await self.passwords.hash(password) if password else None
        account = Account(
            name=name, created_at=now_ms(), password_hash=hashed, country=country, avatar=avatar
        )
        await self.names.claim(name)
        try:
            await self.bucket.put(token(name), account, revision=0)
        except Conflict:
            raise Refusal("username_taken", f"the name {name} is taken") from None
        await self.grant(account)
        return account

    async def verify(self, name: str, password: str, origin: Origin) -> Account:
        account, owner = await self.find(name), owner_key(name)
        count = await self.guesses.count_for(owner, origin, await self._addresses.of(name))
        if not await self._is_password(name, count, password, account) or not account:
            raise Refusal("unauthorized", "that name and password do not go together")
        await self.guesses.remember(owner, origin)
        return account

    async def change(self, name: str, change: Callable[[Account], Account]) -> Account:
        known = await self.named(name)
        return await self.bucket.change(token(name), lambda account: change(account or known))

    async def set_password(self, name: str, password: str, *, in_epoch: int | None = None) -> Account:
        """Ends every login. With `in_epoch`, only if no other password has been set since."""
        hashed = await self.passwords.hash(password)

        def with_password(account: Account) -> Account:
            if in_epoch not in (None, account.epoch):
                raise Refusal("unauthorized", "the password has just been changed; log in again")
            return account.model_copy(update={"password_hash": hashed, "epoch": account.epoch + 1})

        return await self.change(name, with_password)

    async def change_password(self, name: str, current: str, new: str) -> Account:
        account = await self.named(name)
        if not await self._is_password(name, _LOGGED_IN, current, account):
            raise Refusal("forbidden", "that is not your present password")
        return await self.set_password(name, new, in_epoch=account.epoch)

    async def grant(self, account: Account) -> None:
        """Every login does this, in case a crash came between an account and its chips."""
        grant = Granted(player=account.name, chips=self._context.settings.starting_chips)
        with suppress(Unavailable):  # a 503 would have the client find its own name taken
            await self._context.bus.call(BookOnce(subject=account_subject(account.name), request=grant))

    async def _is_password(self, name: str, count: str, password: str, account: Account | None) -> bool:
        hashed = account.password_hash if account else None
        return await self.guesses.judge(
            owner_key(name), count, lambda: self.passwords.match(password, hashed)
        )
