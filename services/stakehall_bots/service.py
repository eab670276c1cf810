"""Keeps a player going for each bot in the partitions that this replica holds."""

import asyncio

from stakehall.core.escrow_mirror import EscrowMirror
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.names import is_bot, partition_of
from stakehall.service.context import Context
from stakehall.service.leases import Lease
from stakehall.service.views import ViewFeed
from stakehall_bots.brains import Brains
from stakehall_bots.player import BotPlayer


async def run(context: Context) -> None:
    await Bots(context).run()


class Bots:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._escrows = EscrowMirror(context.bus.send, self._on_news, self._on_fetched, with_bots=True)
        self._leases = context.leases("bots", self._hold, context.settings.partitions)
        self._feed = context.one(ViewFeed)
        self._brains = Brains(context.catalog)
        self._partitions: set[int] = set()
        self._playing: dict[str, dict[str, asyncio.Task[None]]] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._brains.run())
            tasks.create_task(self._feed.run())
            with self._context.bus.hearing(EscrowNews, self._escrows.hear):
                self._escrows.fetch()
                await self._leases.run()

    async def _hold(self, lease: Lease) -> None:
        self._partitions.add(lease.share)
        try:
            self._review_all(lease.share)
            lease.now_serving()
            await asyncio.Future()
        finally:
            self._partitions.discard(lease.share)
            self._review_all(lease.share)

    def _on_news(self, news: EscrowNews) -> None:
        for match in news.escrows:
            self._review(match)

    def _on_fetched(self) -> None:
        for match in {*self._escrows.open, *self._playing}:
            self._review(match)

    def _review_all(self, partition: int) -> None:
        for match in self._escrows.open:
            if partition_of(match) == partition:
                self._review(match)

    def _review(self, match: str) -> None:
        """Starts and stops players until they are the bots that this replica owes the match."""
        before = self._playing.pop(match, {})
        now: dict[str, asyncio.Task[None]] = {}
        if escrow := self._escrows.open.get(match):
            partition = partition_of(match)
            self._leases.shares = max(self._leases.shares, partition + 1)
            for bot in filter(is_bot, escrow.holds if partition in self._partitions else ()):
                now[bot] = before.pop(bot) if bot in before else self._seat(match, bot)
        for task in before.values():
            task.cancel()
        if now:
            self._playing[match] = now

    def _seat(self, match: str, bot: str) -> asyncio.Task[None]:
        return asyncio.create_task(BotPlayer(self._context, self._feed, self._brains, match, bot).play())
