"""The partitions that this replica holds, and the tables loaded in each."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import structlog

from stakehall.log import Lease, describe, layout, make_streams
from stakehall.messages.base import Encodable
from stakehall.messages.calls.room import (
    AskHands,
    AskLog,
    AskOccupancy,
    Attend,
    Direct,
    Impose,
    Observe,
    ReplayHand,
)
from stakehall.messages.calls.table import (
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
from stakehall.messages.names import is_room, partition_of
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Verbatim
from stakehall.service import Context
from stakehall.service.rooms import listed_rooms
from stakehall_table.dealer import Dealer
from stakehall_table.rooms.dealer import RoomDealer
from stakehall_table.rooms.hand_lists import HandLists
from stakehall_table.rooms.kick_notes import KickNotes
from stakehall_table.rooms.past import Past
from stakehall_table.rooms.table import RoomTable
from stakehall_table.steps import steps
from stakehall_table.table import Table

FINISHED_KEPT = 32
"""In each partition, for the looks and retries that follow a match's end."""
LOADS_AT_ONCE = 32
KEEP_ROOMS_S = 0.5

_Action = Callable[[Any, Any], Awaitable[Encodable]]
_ACTIONS: dict[type[TableCall[Any]], _Action] = {
    Look: Dealer.look,
    Move: Dealer.move,
    Tick: Dealer.tick,
    Begin: Dealer.begin,
    JoinLate: Dealer.join,
    CallOff: Dealer.call_off,
    AskTerms: Dealer.terms,
}
_ROOM_ACTIONS: dict[type[TableCall[Any]], _Action] = {
    Look: RoomDealer.look,
    Move: RoomDealer.move,
    Tick: RoomDealer.tick,
    AskTerms: RoomDealer.terms,
    Attend: RoomDealer.attend,
    Observe: RoomDealer.observe,
    Direct: RoomDealer.direct,
    Impose: RoomDealer.impose,
    AskOccupancy: RoomDealer.occupancy,
    AskHands: RoomDealer.hands,
}
_log = structlog.get_logger()


async def run(context: Context) -> None:
    loads = asyncio.Semaphore(LOADS_AT_ONCE)

    async def work(lease: Lease) -> None:
        await Partition(context, lease, loads).serve()

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(make_streams(context.link))
        tasks.create_task(HandLists(context.link).bucket.stream.ensure())
        tasks.create_task(KickNotes(context.link).bucket.stream.ensure())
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
        self._rooms: dict[str, RoomDealer] = {}
        self._past = Past(context.catalog, self._stream, loads)
        self._finished: OrderedDict[str, None] = OrderedDict()

    async def serve(self) -> None:
        await self._stream.ensure()
        bus = self._context.bus
        handlers: dict[Any, Any] = {
            kind: partial(self._act, _ACTIONS.get(kind)) for kind in _ACTIONS | _ROOM_ACTIONS
        }
        handlers |= {Steps: self._steps, ReplayHand: self._past.hand, AskLog: self._past.log}
        try:
            async with bus.serving(f"table.{self._lease.share}", handlers):
                self._lease.now_serving()
                bus.announce(PartitionTaken(partition=self._lease.share))
                await self._keep_rooms()
        finally:
            for dealer in (*self._dealers.values(), *self._rooms.values()):
                dealer.close()

    async def _keep_rooms(self) -> None:
        """Opens the rooms that the config lists, and keeps every loaded one in step with it."""
        while True:
            listed = [
                match for match in listed_rooms(self._context) if partition_of(match) == self._lease.share
            ]
            for match in {*listed, *self._rooms} if self._lease.is_held() else ():
                try:
                    await self._in_room(RoomDealer.keep, Tick(match=match))
                except Refusal:
                    continue
                except Exception as error:
                    _log.error("a room cannot be kept", match=match, error=describe(error))
            await asyncio.sleep(KEEP_ROOMS_S)

    async def _steps(self, call: Steps) -> Verbatim:
        if is_room(call.match):
            return await self._past.steps(call)
        return await steps(self._context.catalog, self._stream, self._loads, call)

    async def _in_room(self, action: _Action | None, call: TableCall[Any]) -> Encodable:
        if not action:
            raise Refusal("invalid", "that is a room, not a match")
        if not (dealer := self._rooms.get(call.match)):
            table = RoomTable(self._context, self._stream, call.match, self._lease, self._loads)
            dealer = self._rooms[call.match] = RoomDealer(self._context, table)
        dealer.callers += 1
        try:
            return await action(dealer, call)
        finally:
            dealer.callers -= 1
            if not (dealer.table.has_log or dealer.callers):
                self._rooms.pop(call.match).close()

    async def _act(self, action: _Action | None, call: TableCall[Any]) -> Encodable:
        if not self._lease.is_held():
            raise Unavailable("the match is moving to another replica; try again")
        dealer = self._dealers.get(call.match)
        if not dealer and is_room(call.match):
            return await self._in_room(_ROOM_ACTIONS.get(type(call)), call)
        if not action:
            raise Refusal("not_found", "there is no such room")
        if not dealer:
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
