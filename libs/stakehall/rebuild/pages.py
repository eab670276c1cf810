"""Packs records into the pages of new journals, and stores those."""

from collections.abc import Awaitable, Callable

from stakehall.messages.records.pages import Damaged, PageChain, PageRecord
from stakehall.store.journal import Journal
from stakehall.transport.connection import Connection

PageSink = Callable[[str, bytes], Awaitable[object]]
"""Takes a journal's name and its next page."""

PAGE_BYTES = 64_000
"""Small enough that reading one match costs little more than its own length."""


class PagePacker:
    def __init__(self, journal: str, sink: PageSink, at: int) -> None:
        self.at = at
        self.batch = 0
        self.size = 0
        self._chain = PageChain(journal)
        self._sink = sink
        self._lines: list[bytes] = []

    def add(self, key: str, data: bytes, back: int = 0) -> int:
        """Returns the number of the page that it is on."""
        self._lines.append(PageRecord(key, back, data).encode())
        self.size += len(self._lines[-1])
        return self._chain.seq + 1

    async def turn_if_full(self) -> None:
        if self.size >= PAGE_BYTES:
            await self.turn()

    async def turn(self) -> None:
        if self._lines:
            page = self._chain.next_page(self.at, self._lines, self.batch)
            await self._sink(self._chain.journal, page.data)
            self._chain.advance(page)
            self._lines, self.size = [], 0


class JournalFiller:
    """Stores pages in journals that are empty."""

    def __init__(self, connection: Connection) -> None:
        self.journals: dict[str, Journal] = {}
        self._connection = connection

    async def journal(self, name: str) -> Journal:
        if name not in self.journals:
            self.journals[name] = Journal(self._connection, name)
            await self.journals[name].ensure()
        return self.journals[name]

    async def store(self, name: str, data: bytes) -> None:
        journal = await self.journal(name)
        seq = await journal.stream.append(journal.stream.subjects, data)
        if not journal.chain.take(seq, data):
            raise Damaged(name, "something else has written to it while it was being filled")

    async def mark(self) -> None:
        for journal in self.journals.values():
            await journal.mark(journal.chain.at)
