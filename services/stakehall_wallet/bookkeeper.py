"""Turns requests into ledger batches. A batch is stored with its cursor, so each request counts once."""

import asyncio
from collections import OrderedDict
from contextlib import aclosing

from stakehall.books import Books, SavedBooks
from stakehall.log import Blobs, Chain, Lease, Link, Stored, follow, layout
from stakehall.messages.records import ledger
from stakehall.messages.records.ledger import Batch, Entry
from stakehall.service import now_ms

MAX_BATCH_BYTES = 256 * 1024
SAVE_EVERY = 5000
"""The books are saved after this many entries, or after one for each account if that is more."""

_ROOM_FOR_ONE_MORE = 48 * 1024
_RECENT_ENTRIES = 2000


class Bookkeeper:
    def __init__(self, link: Link, lease: Lease) -> None:
        self.books = Books()
        self.cursor = 0
        """How far into STAKES the stored ledger has got."""
        self.stakes = layout.stakes(link)
        self.ledger = Chain(layout.ledger(link), ledger.SUBJECT, Batch)
        self.recent: OrderedDict[int, tuple[int, Entry]] = OrderedDict()
        """The latest entries by their place in STAKES, each with the number of its batch."""
        self.writing = asyncio.Lock()
        self.is_ahead = False
        """Whether `books` hold entries that the ledger may not: while writing, and after a failed write."""
        self._lease = lease
        self._saved = Blobs(link, "WALLET", SavedBooks)
        self._unsaved = 0
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []

    async def load(self) -> None:
        await self.stakes.ensure()
        await self.ledger.stream.ensure()
        if saved := await self._saved.load():
            await self._start_from(saved)
        async for batch, _ in self.ledger.records():
            for entry in batch.entries:
                self.books.fold(entry)
            self._note(batch)
        self._save_if_due()

    async def keep_up(self) -> None:
        async with aclosing(follow(self.stakes, self.stakes.subjects, self.cursor)) as batches:
            async for requests in batches:
                unwritten = requests
                while unwritten:
                    async with self.writing:
                        unwritten = await self._write_batch(unwritten)

    async def reach(self, seq: int) -> None:
        """Waits until the ledger holds every request up to this one."""
        if self.cursor < seq:
            reached = asyncio.get_running_loop().create_future()
            self._waiting.append((seq, reached))
            await reached

    async def _start_from(self, saved: SavedBooks) -> None:
        """Only if the ledger bears the saved books out: it may have been restored since."""
        stored = await self.ledger.stream.next_record(ledger.SUBJECT, saved.head.n - 1)
        while stored and (n := Batch.decode(stored.data).n) < saved.head.n:
            stored = await self.ledger.stream.next_record(ledger.SUBJECT, stored.seq + saved.head.n - n - 1)
        if stored and saved.head.hash == saved.head.after(stored.data).hash:
            self.books, self.cursor = Books(saved.position, saved.recent), saved.cursor
            self.ledger.head, self.ledger.seq = saved.head, stored.seq

    async def _write_batch(self, requests: list[Stored]) -> list[Stored]:
        """Gives back the requests that did not fit."""
        entries: list[Entry] = []
        size, self.is_ahead = 0, True
        for request in requests:
            entries.append(self.books.enter(request.seq, request.subject, request.data))
            size += len(entries[-1].encode())
            if size > MAX_BATCH_BYTES - _ROOM_FOR_ONE_MORE:
                break
        head = self.ledger.head
        batch = Batch(
            n=head.n + 1, at=now_ms(), prev=head.hash, cursor=entries[-1].seq, entries=tuple(entries)
        )
        await self.ledger.append(batch.encode(), self._lease.is_held)
        self.is_ahead = False
        self._note(batch)
        self._save_if_due()
        return requests[len(entries) :]

    def _note(self, batch: Batch) -> None:
        self.cursor = batch.cursor
        self._unsaved += len(batch.entries)
        self.recent.update((entry.seq, (batch.n, entry)) for entry in batch.entries)
        while len(self.recent) > _RECENT_ENTRIES:
            self.recent.popitem(last=False)
        for seq, reached in self._waiting:
            if seq <= self.cursor and not reached.done():
                reached.set_result(None)
        self._waiting = [waiting for waiting in self._waiting if not waiting[1].done()]

    def _save_if_due(self) -> None:
        position, recent = self.books.position, self.books.recent
        if self._unsaved >= max(SAVE_EVERY, len(position.balances)):
            self._unsaved = 0
            self._saved.save(
                SavedBooks(head=self.ledger.head, cursor=self.cursor, position=position, recent=list(recent))
            )
