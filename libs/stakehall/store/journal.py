"""A journal: a stream of hash-chained pages, with a mark of how far it goes.

Its oldest pages may be in the archive, and are read from there by the same calls.
"""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from itertools import groupby

from nats.js import api

from stakehall.messages.records.pages import Damaged, Mark, Page, PageChain, check_mark
from stakehall.store.archive.reader import ArchiveReader
from stakehall.store.buckets import Bucket
from stakehall.store.streams import READ_PATIENCE_S, Conflict, Stored, Stream, patiently
from stakehall.transport.connection import Connection

SUBJECT_PREFIX = "journal."
CACHED_BYTES = 2 * 2**20
"""Of the pages that were last read one by one. Matches that load together share many."""

_READS_AT_ONCE = 64
_DUPLICATE_WINDOW_S = 0.1
"""The least. Pages have no message ids, and a starting nats-server reads all of that window to find some."""


def marks(connection: Connection) -> Bucket[Mark]:
    return Bucket(connection, "MARKS", Mark)


class Journal:
    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        stream = f"JOURNAL_{name.upper().replace('.', '_')}"
        self.stream = Stream(connection, stream, SUBJECT_PREFIX + name, duplicate_window=_DUPLICATE_WINDOW_S)
        self.chain = PageChain(name)
        """How far it has been read or written through this object."""
        self.archived = ArchiveReader(connection, name, self.stream.subjects)
        self._purged = 0
        """NATS is known to have nothing up to here."""
        self._marks = marks(connection)
        self._cache: OrderedDict[int, Page] = OrderedDict()
        self._cached_bytes = 0
        self._reads = asyncio.Semaphore(_READS_AT_ONCE)

    async def ensure(self) -> None:
        await self._marks.stream.ensure()
        await self.stream.ensure()

    async def checked_mark(self, patience_s: float = READ_PATIENCE_S) -> Mark | None:
        """Raises Damaged if the journal does not reach its mark."""
        if not await patiently(self._marks.stream.info, patience_s):
            return None
        if mark := await patiently(partial(self._marks.get, self.name), patience_s):
            info = await patiently(self.stream.info, patience_s)
            page = (
                await patiently(partial(self.page, mark.head.n), patience_s) if info and mark.head.n else None
            )
            check_mark(self.name, mark, page)
        return mark

    async def mark(self, at: int) -> None:
        """Notes how far the journal has been written, and that its writer was serving at this time."""
        await self._marks.put(self.name, Mark(head=self.chain.head, at=at))

    def go_on_from(self, page: Page | None) -> None:
        """Makes the page after this one the next to be read."""
        self.chain = PageChain(self.name, page)

    async def read_on(
        self, until: int | None = None, patience_s: float = READ_PATIENCE_S
    ) -> AsyncGenerator[list[Page], None]:
        """The pages that have not been read yet, checked against one another. Close it with `aclosing`.

        Raises Damaged.
        """
        until = await patiently(self.stream.end, patience_s) if until is None else until
        async with aclosing(self.messages(self.chain.seq, until, patience_s)) as batches:
            async for messages in batches:
                yield [page for each in messages if (page := self.chain.take(each.seq, each.data))]
        if self.chain.seq < until and self.stream.is_replicated:  # or the next page would fork the copies
            raise Damaged(self.name, f"pages before page {until + 1} are missing or changed")
        self.chain.seq = max(self.chain.seq, until)

    async def messages(
        self, after: int, until: int, patience_s: float = READ_PATIENCE_S
    ) -> AsyncGenerator[list[Stored], None]:
        """Those between two sequence numbers, unchecked and with strays. Close it with `aclosing`.

        The archive is asked for whatever NATS skips, so pages may be archived meanwhile.
        """
        while after < until:
            async with aclosing(self._find(after, until, patience_s)) as batches:
                async for messages in batches:
                    if messages and messages[0].seq > after + 1 and await self.stream.may_turn_up(after + 1):
                        break
                    after = messages[-1].seq if messages else after
                    yield messages
                else:
                    if after < until and not await self.stream.may_turn_up(after + 1):
                        return

    async def _find(self, after: int, until: int, patience_s: float) -> AsyncGenerator[list[Stored], None]:
        async with aclosing(self.stream.read(after, until, patience_s=patience_s)) as batches:
            async for messages in batches:
                for run in _unbroken_runs(messages):
                    if run[0].seq > after + 1:
                        async with aclosing(self.archived.read(after, run[0].seq - 1, patience_s)) as blocks:
                            async for block in blocks:
                                yield block
                    after = run[-1].seq
                    yield run
        if after < until:
            async with aclosing(self.archived.read(after, until, patience_s)) as blocks:
                async for block in blocks:
                    yield block

    async def page(self, n: int) -> Page | None:
        """None if the journal has no such page."""
        while not (page := await self._find_page(n)) and await self.stream.may_turn_up(n):
            pass
        return page

    async def _find_page(self, n: int) -> Page | None:
        async with self._reads:
            if page := self._cache.get(n):
                return page
            stored = await self.stream.get(n) if n > self._purged else None
        # Outside the semaphore, so that a slow archive holds up no read of NATS.
        data = stored.data if stored else await self.archived.get(n)
        if data and not stored:
            self._purged = max(self._purged, n)
        page = Page.parse(self.name, n, data) if data else None
        if page and n not in self._cache:
            self._cache[n] = page
            self._cached_bytes += len(page.data)
            while self._cached_bytes > CACHED_BYTES:
                self._cached_bytes -= len(self._cache.popitem(last=False)[1].data)
        return page

    async def append(self, at: int, lines: list[bytes], batch: int = 0) -> Page:
        """Stores the next page. After a failure, `read_on` finds out what the journal holds.

        While a cluster changes leader, a second append can get past the check. It then lands on another
        sequence number than its own, which makes it no page, and its writer gets Conflict too.
        """
        page = self.chain.next_page(at, lines, batch)
        expected = {api.Header.EXPECTED_LAST_SEQUENCE.value: str(page.n - 1)}
        if await self.stream.append(self.stream.subjects, page.data, expected) != page.n:
            raise Conflict
        self.chain.advance(page)
        return page


def _unbroken_runs(messages: list[Stored]) -> list[list[Stored]]:
    runs = groupby(enumerate(messages), lambda each: each[1].seq - each[0])
    return [[stored for _, stored in run] for _, run in runs]
