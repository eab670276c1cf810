"""A registry that a process keeps in memory and may write to, as any number of others may."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

import structlog

from stakehall.messages.base import Unreadable
from stakehall.messages.calls.replicas import Appended
from stakehall.messages.records.pages import FULL_PAGE_BYTES, MAX_RECORD_BYTES, Damaged, Mark, PageRecord
from stakehall.messages.records.registry import (
    ACCOUNTS,
    FENCE_KEY,
    LastRecords,
    PartAddress,
    RegistryEntry,
    RegistryRecord,
)
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.journal import marks
from stakehall.store.projections import SavedProjection
from stakehall.store.registry.reader import RegistryReader
from stakehall.store.registry.writer import EntryChanges, PageDraft
from stakehall.store.streams import Conflict
from stakehall.transport.bus import Bus, resolve
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import stop_task, wait_or_timeout

MAX_WAITING_WRITES = 4096
SWEEP_S = 600.0
SAVE_EVERY = 5000
"""Pages. A registry with more entries than that saves its records after as many pages as it has entries."""

_POLL_S = 1.0
_RETRY_S = 0.25
_FINISH_S = 0.5
_RACES = 40
_WRITES_IN_A_PAGE = 256
_log = structlog.get_logger()


@dataclass(eq=False)
class _Write:
    decide: Callable[[], EntryChanges]
    lock: str | None
    done: asyncio.Future[None]


class Registry(RegistryReader):
    """What it holds is stored, and is a notice behind the other processes at best, or a second at worst."""

    def __init__(
        self, connection: Connection, bus: Bus, name: str, on_damage: Callable[[Damaged], object]
    ) -> None:
        super().__init__(connection, name)
        self.loaded = asyncio.Event()
        self.failure: Unreadable | None = None
        """Once it is set, nothing more is read or written."""
        self.drafted: dict[str, RegistryEntry | None] = {}
        """While a write is being decided, the changes that are ahead of it in its page."""
        self._bus = bus
        self._on_damage = on_damage
        self._marks = marks(connection)
        self._marked = 0
        self._saved = SavedProjection(connection, name)
        self._saved_at = 0
        self._turn = asyncio.Lock()
        """Held to move the journal's chain on."""
        self._reads_begun = self._last_read = 0
        self._last_error: Unavailable | None = None
        """That of the last read that came to an end."""
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    def check(self) -> None:
        """Raises Unavailable if nothing may be decided on what it holds."""
        if self.failure:
            raise Unavailable(str(self.failure))

    async def catch_up(self) -> None:
        """Returns once it holds all that was stored before the call. Calls that overlap share a read."""
        begun_before = self._reads_begun
        async with self._turn:
            if self._last_read <= begun_before:
                await self._read()
            elif self._last_error:
                raise Unavailable(self._last_error.detail)

    async def write(self, decide: Callable[[], EntryChanges], lock: str | None = None) -> None:
        """Stores the changes that `decide` returns, if nothing was stored since it read this registry.

        Otherwise `decide` is called again. It may raise a Refusal. Writes share a page unless they change the
        same key or name the same `lock`, which stands for whatever else one's decision rests on.
        """
        self.check()
        if len(self._waiting) >= MAX_WAITING_WRITES:
            raise Unavailable("the hall has all the changes that it can take; try again")
        self._waiting.append(write := _Write(decide, lock, asyncio.get_running_loop().create_future()))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        await write.done

    async def run(self) -> None:
        """Keeps up with the store."""
        await self.ensure()
        news, stream = asyncio.Event(), self.journal.stream
        with self._bus.hearing(Appended, lambda notice: news.set() if notice.stream == stream.name else None):
            while not self.failure:
                await stream.connection.ready()
                news.clear()
                with suppress(Unavailable):
                    await self.catch_up()
                    self.loaded.set()
                await wait_or_timeout(news, _POLL_S if self.loaded.is_set() else _RETRY_S)

    async def maintain(self) -> None:
        """Keeps the mark, and erases the parts that a crash left behind. Each process that writes runs it."""
        await self.loaded.wait()
        sweep_at = 0.0
        try:
            while True:
                with suppress(Unavailable):
                    await self._mark()
                    await self.save_if_due()
                    if time.monotonic() >= sweep_at:
                        await self.sweep()
                        sweep_at = time.monotonic() + SWEEP_S
                await asyncio.sleep(_POLL_S)
        finally:
            if self._writing:
                await asyncio.wait([self._writing], timeout=_FINISH_S)
                await stop_task(self._writing)
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_FINISH_S):
                    await self._mark()

    async def sweep(self) -> None:
        """Erases every part that no entry names, or raises. A fence stops a slow writer naming one later."""
        info = await self.parts.info() if self.has_parts else None
        await self.catch_up()
        if not info or info.state.messages <= sum(
            each.seq <= info.state.last_seq for each in self.addresses.values()
        ):
            return
        async with self._turn:
            await self._read()
            fence = RegistryRecord(erasable=PartAddress(seq=max(self.fence, info.state.last_seq), hash=""))
            await self._append([PageRecord(FENCE_KEY, 0, fence.encode()).encode()])
            self.apply(FENCE_KEY, None, fence.erasable)
            named = {address.seq for address in self.addresses.values()}
        async with aclosing(self.parts.read(0, info.state.last_seq)) as batches:
            unnamed = [each.seq async for messages in batches for each in messages if each.seq not in named]
        await self._erase(unnamed)
        for seq in unnamed:
            if await self.parts.get(seq):
                raise Unavailable("the hall's store has not erased all that it was asked to; try again")

    async def save_if_due(self) -> None:
        """Saves each entry's last record, so that a start need not read every login ever made."""
        if self.name != ACCOUNTS or self.journal.chain.head.n - self._saved_at < max(SAVE_EVERY, self.size()):
            return
        async with self._turn:
            await self._read()
            head, records = self.journal.chain.head, self.last_records()
        self._saved_at = head.n
        await self._saved.save(head, records.encode())

    async def _start_from_saved(self) -> None:
        if self.name != ACCOUNTS or await self.journal.stream.end() < SAVE_EVERY:
            return
        if (saved := await self._saved.load()) and (page := await self.journal.page(saved[0].n)):
            with suppress(Unreadable):
                if page.head == saved[0]:
                    self.go_on_from(page, LastRecords.decode(saved[1]))
                    self._saved_at = page.n

    async def _read(self) -> None:
        self.check()
        self._reads_begun += 1
        failed = None
        try:
            if not self.journal.chain.seq:
                await self._start_from_saved()
            await self.read_on(patience_s=0)
        except Unavailable as error:
            failed = error
        except Unreadable as error:
            self.failure, failed = error, Unavailable(str(error))
            _log.error("a registry cannot be read", registry=self.name, error=str(error))
            if isinstance(error, Damaged):
                self._on_damage(error)
        self._last_read, self._last_error = self._reads_begun, failed
        if failed:
            raise failed

    async def _write_waiting(self) -> None:
        writes: list[_Write] = []
        try:
            while writes := self._waiting[:_WRITES_IN_A_PAGE]:
                try:
                    await self._write_page(writes)
                except Unavailable as error:
                    writes = self._waiting.copy()  # or each page's worth would wait for its own time-out
                    _refuse(writes, error)
                self._waiting = [write for write in self._waiting if not write.done.done()]
        finally:
            _refuse(self._waiting, Unavailable("the hall is stopping; try again"))
            self._waiting = []

    async def _write_page(self, writes: list[_Write]) -> None:
        draft = PageDraft(self)
        for race in range(_RACES):
            async with self._turn:
                await self._read()
                taken, changes = self._decide(writes)
                replaced = [self.addresses[key] for key in changes if key in self.addresses]
                try:
                    if lines := await draft.lines(changes):
                        await self._append(lines)
                except Conflict:
                    pass
                else:
                    for key, entry in changes.items():
                        self.apply(key, entry, draft.addresses.get(key))
                    break
            await asyncio.sleep(random.uniform(0, 0.002 * race))
        else:
            raise Conflict
        named = {address.seq for address in draft.addresses.values()}
        await self._erase([each.seq for each in (*replaced, *draft.written) if each.seq not in named])
        for write in taken:
            resolve(write.done, None)

    async def _append(self, lines: list[bytes]) -> None:
        await self.journal.append(time.time_ns() // 1_000_000, lines)
        self._bus.announce(Appended(stream=self.journal.stream.name))

    async def _erase(self, seqs: list[int]) -> None:
        for seq in seqs:
            with suppress(Unavailable):  # another process was quicker, or a sweep will do it
                await self.parts.erase(seq)

    async def _mark(self) -> None:
        """A mark never goes back, whichever process is the last to write it."""
        head = self.journal.chain.head
        if head.n > self._marked and not self.failure:
            mark, revision = await self._marks.entry(self.name)
            if not mark or mark.head.n < head.n:
                await self._marks.put(self.name, Mark(head=head, at=self.journal.chain.at), revision)
            self._marked = head.n

    def _decide(self, writes: list[_Write]) -> tuple[list[_Write], EntryChanges]:
        """The writes that go into one page, and their changes. Those that are left out wait for the next."""
        taken: list[_Write] = []
        changes = self.drafted = {}
        locks: set[str] = set()
        size = 0
        for write in writes:
            if write.done.done() or write.lock in locks or size >= FULL_PAGE_BYTES:
                continue
            try:
                wanted = write.decide()
                weight = sum(
                    len(key) + 200 + (len(entry.encode()) if entry else 0) for key, entry in wanted.items()
                )
                if weight > MAX_RECORD_BYTES:
                    raise Refusal("too_large", f"one change may store at most {MAX_RECORD_BYTES} bytes")
            except Exception as error:
                write.done.set_exception(error)
                continue
            if changes.keys().isdisjoint(wanted):
                taken.append(write)
                changes |= wanted
                locks |= {write.lock} if write.lock and wanted else set()
                size += weight
        return taken, changes


def _refuse(writes: list[_Write], error: Unavailable) -> None:
    for write in writes:
        resolve(write.done, Unavailable(error.detail))
