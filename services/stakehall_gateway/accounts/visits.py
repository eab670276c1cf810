"""When each player last came. A request only notes the time in memory, and it is stored later."""

import asyncio
from contextlib import suppress

from stakehall.messages.names import token
from stakehall.messages.records.accounts import Account, LastVisit
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.layout import gateway_bucket
from stakehall.store.registry import Registry

STORE_EVERY_S = 300

_FINISH_S = 0.5


class Visits:
    def __init__(self, context: Context, registry: Registry) -> None:
        self.bucket = gateway_bucket(context.connection, "LAST_VISITS", LastVisit)
        self._accounts = registry.of(Account)
        self._unstored: dict[str, int] = {}
        registry.follow(Account, self._on_account)

    def note(self, player: str) -> None:
        self._unstored[player] = now_ms()

    async def of(self, player: str) -> int | None:
        """A visit to another gateway shows once that one has stored it."""
        noted, stored = self._unstored.get(player, 0), await self.bucket.get(token(player))
        return max(noted, stored.at if stored else 0) or None

    async def run(self) -> None:
        try:
            while True:
                await asyncio.sleep(STORE_EVERY_S)
                with suppress(Unavailable):
                    await self.store()
        finally:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_FINISH_S):
                    await self.store()

    async def store(self) -> None:
        """One at a time, so that a crowd's visits hold up no move."""
        for player, at in list(self._unstored.items()):
            await self.bucket.put(token(player), LastVisit(at=at) if player in self._accounts else None)
            if self._unstored.get(player) == at:
                del self._unstored[player]

    def _on_account(self, player: str, _: Account | None, account: Account | None) -> None:
        if not account:
            self.note(player)  # so that `store` deletes the visit
