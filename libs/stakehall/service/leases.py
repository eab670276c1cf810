"""Sharing a service's work among its replicas.

A lease only chooses who tries: compare-and-set keeps the logs right even if two believe that they hold one.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from stakehall.messages.base import Versioned
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.errors import describe
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.service.roster import BEAT_S, Roster
from stakehall.store.buckets import Bucket
from stakehall.store.streams import Conflict
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection
from stakehall.transport.metrics import LEASES_LOST
from stakehall.transport.waiting import stop_task, wait_or_timeout

_RESTART_S = 0.25
_LET_GO_S = 0.5
_DAMAGED_S = 30
_STOP_S = 1.5
_log = structlog.get_logger()


class _Holder(Versioned):
    replica: str


def lease_bucket(connection: Connection, lease_ms: int) -> Bucket[_Holder]:
    return Bucket(connection, "HOLDERS", _Holder, keep_ms=lease_ms, in_memory=True)


@dataclass
class Lease:
    share: int
    on_change: Callable[[], None]
    revision: int | None = None
    """None after a renewal whose outcome is unknown."""
    good_until: float = 0.0
    serving: bool = False
    tasks: list[asyncio.Task[None]] = field(default_factory=list)

    def is_held(self) -> bool:
        return time.monotonic() < self.good_until

    def now_serving(self) -> None:
        """The work calls this once it answers calls."""
        self.serving = True
        self.on_change()


class Leases:
    """Runs `work` for each share that this replica holds, and cancels it when the share moves on."""

    def __init__(
        self,
        connection: Connection,
        bus: Bus,
        service: str,
        work: Callable[[Lease], Awaitable[None]],
        on_damage: Callable[[Damaged], None],
        *,
        shares: int,
        lease_ms: int,
    ) -> None:
        self.shares = shares
        """May be raised while running. The replicas go by the highest that any of them knows."""
        self.held: dict[int, Lease] = {}
        self._connection = connection
        self._bus = bus
        self._service = service
        self._work = work
        self._on_damage = on_damage
        self._lease_s = lease_ms / 1000
        self._bucket = lease_bucket(connection, lease_ms)
        self._roster = Roster(silence_s=self._lease_s - BEAT_S)
        self._news = asyncio.Event()

    async def run(self) -> None:
        with self._bus.hearing(Alive, self._hear):
            await self._bucket.stream.ensure()
            beating = asyncio.create_task(self._beat())
            try:
                while True:
                    self._news.clear()
                    await self._balance()
                    await wait_or_timeout(self._news, BEAT_S)
            finally:
                beating.cancel()
                await asyncio.gather(*map(self._let_go, list(self.held.values())))
                self._announce(leaving=True)

    async def _beat(self) -> None:
        while True:
            self._announce()
            await asyncio.sleep(BEAT_S)

    def _announce(self, *, leaving: bool = False) -> None:
        self._bus.announce(
            Alive(
                service=self._service,
                replica=self._connection.id,
                shares=self.shares,
                held=tuple(self.held),
                serving=tuple(share for share, lease in self.held.items() if lease.serving),
                leaving=leaving,
            )
        )

    def _hear(self, alive: Alive) -> None:
        if (
            alive.service == self._service
            and alive.replica != self._connection.id
            and self._roster.hear(alive)
        ):
            self.shares = max(self.shares, alive.shares)
            self._news.set()

    async def _balance(self) -> None:
        """Sheds or takes shares until this replica has its even part of them."""
        others = self._roster.replicas(self._service)
        # Those that hold most keep the odd shares, so that as few as possible move.
        own = (-len(self.held), self._connection.id)
        rank = sum((-len(other.held), other.replica) < own for other in others)
        even, odd = divmod(self.shares, len(others) + 1)
        quota = even + (rank < odd)
        kept = sorted(self.held.values(), key=lambda lease: (not lease.is_held(), lease.share))
        shed = [lease for place, lease in enumerate(kept) if place >= quota or not lease.is_held()]
        await asyncio.gather(*map(self._let_go, shed))
        claimed = {share for other in others for share in other.held} | self.held.keys()
        for share in range(self.shares):
            if len(self.held) < quota and share not in claimed and not await self._try_to_take(share):
                return

    async def _try_to_take(self, share: int) -> bool:
        """False if the store is away, so that trying for another is no use."""
        lease = Lease(share, self._announce)
        try:
            await self._renew(lease)
        except Unavailable as error:
            return isinstance(error, Conflict) or await self._remake_bucket()
        self.held[share] = lease
        lease.tasks = [asyncio.create_task(self._keep_working(lease)), asyncio.create_task(self._keep(lease))]
        self._announce()
        return True

    async def _remake_bucket(self) -> bool:
        """It is kept in memory, and so is gone once every server has restarted."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._lease_s):
                await self._bucket.stream.ensure()
        return False

    async def _renew(self, lease: Lease) -> None:
        key, asked = self._key(lease), time.monotonic()
        revision, lease.revision = lease.revision, None
        if revision is None:
            holder, revision = await self._bucket.entry(key)
            if holder and holder.replica != self._connection.id:
                raise Conflict
        lease.revision = await self._bucket.put(key, _Holder(replica=self._connection.id), revision)
        lease.good_until = asked + self._lease_s

    async def _keep(self, lease: Lease) -> None:
        while True:
            await asyncio.sleep(self._lease_s / 4 if lease.revision else _RESTART_S)
            # A lease that has lapsed stays lapsed: its work must start afresh, having missed who knows what.
            if not lease.is_held():
                break
            try:
                await self._renew(lease)
            except Conflict:
                lease.good_until = 0
                break
            except Unavailable:
                continue
        LEASES_LOST.labels(self._service).inc()
        _log.warning("a lease was lost", service=self._service, share=lease.share)
        self._news.set()

    async def _keep_working(self, lease: Lease) -> None:
        while True:
            try:
                await self._work(lease)
            except Damaged as damage:
                _log.error(str(damage), service=self._service, share=lease.share)
                self._on_damage(damage)
                lease.serving = False
                await asyncio.sleep(_DAMAGED_S)
            except Exception as error:
                _log.warning(
                    "starting afresh", service=self._service, share=lease.share, error=describe(error)
                )
            lease.serving = False
            await asyncio.sleep(_RESTART_S)
            while self._connection.write_faults.is_disk_full():  # noqa: ASYNC110 - it would only fail again
                await asyncio.sleep(_RESTART_S)

    async def _let_go(self, lease: Lease) -> None:
        for task in lease.tasks:
            task.cancel()
        await asyncio.wait(lease.tasks, timeout=_STOP_S)
        await asyncio.gather(*map(stop_task, lease.tasks))
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_LET_GO_S):
                await self._release(self._key(lease))
        lease.good_until = 0
        self.held.pop(lease.share, None)
        self._announce()

    async def _release(self, key: str) -> None:
        while True:
            holder, revision = await self._bucket.entry(key)
            if not holder or holder.replica != self._connection.id:
                return None
            with suppress(Conflict):  # its last renewal was still on the way
                return await self._bucket.delete(key, revision)

    def _key(self, lease: Lease) -> str:
        return f"{self._service}.{lease.share}"
