"""The partitions that this replica holds, and the tables loaded in each."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from stakehall.events.base import Wire
from stakehall.events.refusals import Unavailable
from stakehall.events.table_calls import (
    AskTerms,
    Begin,
    CallOff,
    JoinLate,
    Look,
    Move,
    PartitionTaken,
    Steps,
    TableCall,
    Tick,
)
from stakehall.log import Lease, layout, make_streams
from stakehall.service import Context
from stakehall_table.dealer import Dealer
from stakehall_table.steps import steps
from stakehall_table.table import Table

FINISHED_KEPT = 32
"""In each partition, for the looks and retries that follow a match's end."""
LOADS_AT_ONCE = 32

_ACTIONS: dict[type[TableCall[Any]], Callable[[Dealer, Any], Awaitable[Wire]]] = {
    Look: Dealer.look,
    Move: Dealer.move,
    Tick: Dealer.tick,
    Begin: Dealer.begin,
    JoinLate: Dealer.join,
    CallOff: Dealer.call_off,
    AskTerms: Dealer.terms,
}


async def run(context: Context) -> None:
    loads = asyncio.Semaphore(LOADS_AT_ONCE)

    async def work(lease: Lease) -> None:
        await Partition(context, lease, loads).serve()

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(make_streams(context.link))
        await context.leases("table", work, await _count_partitions(context)).run()


async def _count_partitions(context: Context) -> int:
    while True:
        await context.link.ready()
        try:
            return max(context.settings.partitions, await layout.count_partitions(context.link))
        except Unavailable:
            await asyncio.sleep(0.25)


class Partition:
    def __init__(self, context: Context, lease: Lease, loads: asyncio.Semaphore) -> None:
        self._context = context
        self._lease = lease
        self._loads = loads
        self._stream = layout.matches(context.link, lease.share)
        self._dealers: dict[str, Dealer] = {}
        self._finished: OrderedDict[str, None] = OrderedDict()

    async def serve(self) -> None:
        await self._stream.ensure()
        bus, context = self._context.bus, self._context
        handlers: dict[Any, Any] = {kind: partial(self._act, action) for kind, action in _ACTIONS.items()}
        handlers[Steps] = partial(steps, context.catalog, self._stream, self._loads)
        try:
            async with bus.serving(f"table.{self._lease.share}", handlers):
                self._lease.now_serving()
                bus.announce(PartitionTaken(partition=self._lease.share))
                await asyncio.Future()
        finally:
            for dealer in self._dealers.values():
                dealer.close()

    async def _act(self, action: Callable[[Dealer, Any], Awaitable[Wire]], call: TableCall[Any]) -> Wire:
        if not self._lease.is_held():
            raise Unavailable("the match is moving to another replica; try again")
        if not (dealer := self._dealers.get(call.match)):
            table = Table(self._context, self._stream, call.match, self._lease, self._loads)
            dealer = self._dealers[call.match] = Dealer(self._context, table)
        dealer.callers += 1
        try:
            return await action(dealer, call)
        finally:
            dealer.callers -= 1
            if not dealer.table.is_in_play:
                self._put_away(call.match, dealer)

    def _put_away(self, match: str, dealer: Dealer) -> None:
        if dealer.table.referee:
            self._finished[match] = None
            if len(self._finished) <= FINISHED_KEPT:
                return
            match, _ = self._finished.popitem(last=False)
        # One that is in use stays, and comes back here when its last caller is done.
        if (spent := self._dealers.get(match)) and not spent.callers:
            self._dealers.pop(match).close()
