"""Ticks for the partitions that this replica holds. The answer to each says when the next is due."""

import asyncio
import time

from stakehall.log import Lease, nap
from stakehall.messages.calls.table import DueSooner, PartitionTaken, Tick
from stakehall.messages.names import partition_of
from stakehall.messages.records.ledger import OVERDUE_MS, Entry
from stakehall.messages.records.room_stakes import RoomOpened
from stakehall.messages.refusals import Refusal
from stakehall.service import Context, Escrows
from stakehall.service.gauges import gauge
from stakehall_clock.agenda import Agenda

FIRST_TICK_S = 1.0
"""Matchmaking has a new match opened at once. The first tick is for when it has not."""
RETRY_S = 0.5
TICKS_AT_ONCE = 512


async def run(context: Context) -> None:
    await Clock(context).run()


class Clock:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._escrows = Escrows.shared(context, self._on_entry)
        self._leases = context.leases("clock", self._hold, context.settings.partitions)
        self._agenda = Agenda()
        self._ticking: set[str] = set()
        self._failing_since: dict[str, float] = {}
        self._news = asyncio.Event()
        self._wakes_at = 0.0

    async def run(self) -> None:
        bus = self._context.bus
        with (
            bus.hearing(DueSooner, lambda due: self._plan(due.match, due.in_ms / 1000)),
            bus.hearing(PartitionTaken, lambda taken: self._tick_all(taken.partition)),
            gauge("stakehall_overdue_escrows", "Escrows whose ticks keep failing", self._count_overdue),
        ):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._escrows.run())
                await self._escrows.loaded.wait()
                for match in self._escrows.open:
                    self._cover(partition_of(match))
                tasks.create_task(self._leases.run())
                await self._keep_time(tasks)

    async def _hold(self, lease: Lease) -> None:
        def tick_all() -> None:
            self._tick_all(lease.share)

        tick_all()
        lease.now_serving()
        self._context.link.on_connect.append(tick_all)
        try:
            await asyncio.Future()
        finally:
            self._context.link.on_connect.remove(tick_all)

    async def _keep_time(self, tasks: asyncio.TaskGroup) -> None:
        while True:
            self._news.clear()
            due = self._agenda.take_due(time.monotonic())
            while len(self._ticking) < TICKS_AT_ONCE and (first := next(due, None)):
                match = first[0]
                if match in self._ticking:
                    self._plan(match, RETRY_S / 10)
                elif match in self._escrows.open and partition_of(match) in self._leases.held:
                    self._ticking.add(match)
                    tasks.create_task(self._tick(match))
            next_time = self._agenda.next_time() if len(self._ticking) < TICKS_AT_ONCE else None
            self._wakes_at = next_time or float("inf")
            await nap(next_time and next_time - time.monotonic(), until=self._news)

    async def _tick(self, match: str) -> None:
        try:
            wait_s = (await self._context.bus.call(Tick(match=match))).again_in_ms / 1000
            self._failing_since.pop(match, None)
        except Refusal:
            wait_s = RETRY_S
            self._failing_since.setdefault(match, time.monotonic())
        if len(self._ticking) >= TICKS_AT_ONCE:
            self._news.set()
        self._ticking.discard(match)
        self._plan(match, wait_s)

    def _count_overdue(self) -> int:
        before, held = time.monotonic() - OVERDUE_MS / 1000, self._leases.held
        return sum(
            since < before and match in self._escrows.open and partition_of(match) in held
            for match, since in self._failing_since.items()
        )

    def _plan(self, match: str, in_s: float) -> None:
        if partition_of(match) in self._leases.held:
            at = time.monotonic() + in_s
            self._agenda.no_later_than(match, at)
            if at < self._wakes_at:
                self._news.set()

    def _on_entry(self, entry: Entry) -> None:
        if not (match := entry.match):
            return
        if match not in self._escrows.open:
            self._agenda.drop(match)
            self._failing_since.pop(match, None)
        elif entry.n == 1 or isinstance(entry.request, RoomOpened):
            self._cover(partition_of(match))
            self._plan(match, FIRST_TICK_S)

    def _tick_all(self, partition: int) -> None:
        self._cover(partition)
        for match in self._escrows.open:
            if partition_of(match) == partition:
                self._plan(match, 0)

    def _cover(self, partition: int) -> None:
        self._leases.shares = max(self._leases.shares, partition + 1)
