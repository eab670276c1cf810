"""Every username under its skeleton, so that two look-alikes cannot both be taken, even at two gateways."""

import asyncio
from contextlib import suppress
from functools import partial

from stakehall.messages.records.accounts import Account, SimilarNames
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.buckets import Bucket
from stakehall.store.streams import Conflict
from stakehall.transport.connection import Connection
from stakehall_gateway.accounts.usernames import look_alike, skeleton

MAX_SIMILAR_NAMES = 1000

_AT_ONCE = 64
_RETRY_S = 1
_WAIT_S = 5


class NameIndex:
    """A bridged name is left out: its network says who may have it."""

    def __init__(self, connection: Connection, accounts: Bucket[Account]) -> None:
        self.bucket = Bucket(connection, "NAMES", SimilarNames)
        self._accounts = accounts
        self._is_complete = asyncio.Event()

    async def claim(self, name: str) -> None:
        """Lists a name before its account is made, or raises `username_taken`. Safe to repeat."""
        if "@" in name:
            return
        try:
            async with asyncio.timeout(_WAIT_S):
                await self._is_complete.wait()
        except TimeoutError:
            raise Unavailable("the hall is still reading its accounts; try again") from None
        await self.bucket.change(skeleton(name), partial(_claimed, name))

    async def complete(self) -> None:
        """Lists the accounts that are missing, such as those that an earlier release made."""
        while not self._is_complete.is_set():
            with suppress(Unavailable, Conflict):
                await self._list_missing()
                self._is_complete.set()
                return
            await asyncio.sleep(_RETRY_S)

    async def _list_missing(self) -> None:
        names = {account.name for account in (await self._accounts.items()).values()}
        listed = {name for similar in (await self.bucket.items()).values() for name in similar.names}
        missing = [name for name in names - listed if "@" not in name]
        for start in range(0, len(missing), _AT_ONCE):
            some = missing[start : start + _AT_ONCE]
            await asyncio.gather(*(self.bucket.change(skeleton(name), partial(_with, name)) for name in some))


def _claimed(name: str, similar: SimilarNames | None) -> SimilarNames:
    names = similar.names if similar else ()
    if len(names) >= MAX_SIMILAR_NAMES or any(
        other != name and other.lower() == name.lower() for other in names
    ):
        raise Refusal("username_taken", f"the name {name} is taken")
    if twin := next((other for other in names if look_alike(name, other)), None):
        raise Refusal(
            "username_taken",
            f"the name {name} looks too much like {twin}; choose another",
            cause="look_alike",
            name=twin,
        )
    return _with(name, similar)


def _with(name: str, similar: SimilarNames | None) -> SimilarNames:
    return SimilarNames(names=tuple(sorted({name, *(similar.names if similar else ())})))
