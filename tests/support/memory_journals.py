"""Journals in memory, for an audit to read or to copy to a real store."""

from collections import defaultdict

from stakehall.audit.journals.source import Extent, JournalSource
from stakehall.format1.gate import wait_until_ready
from stakehall.messages.records.pages import Mark, PageChain
from stakehall.store.journal import SUBJECT_PREFIX, Journal, marks
from stakehall.store.streams import Stored
from stakehall.transport.connection import Connection


class MemoryJournals(JournalSource):
    def __init__(self, stored=(), marks=()):
        self.stored = defaultdict(list, stored)
        """Each journal's messages as bytes, from sequence number 1. None is one that has been lost."""
        self.marked = dict(marks)
        self.named = {}
        """Names by id."""
        self._chains = {}

    def end(self, journal):
        return len(self.stored.get(journal, ()))

    def append(self, journal, at, records, batch=0):
        """Stores a page of PageRecords, and marks it."""
        chain = self._chains.setdefault(journal, PageChain(journal))
        chain.seq = self.end(journal)
        chain.advance(page := chain.next_page(at, [record.encode() for record in records], batch))
        self.stored[journal].append(page.data)
        self.marked[journal] = Mark(head=page.head, at=at)
        return page

    async def journals(self):
        return list(self.stored)

    async def marks(self):
        return dict(self.marked)

    async def names(self):
        return self.named

    async def extent(self, journal):
        return Extent(self.end(journal), sum(len(data or b"") for data in self.stored.get(journal, ())))

    async def messages(self, journal, after, until):
        found = enumerate(self.stored.get(journal, [])[after:until], after + 1)
        yield [Stored(seq, SUBJECT_PREFIX + journal, data) for seq, data in found if data is not None]

    async def copy_to(self, url):
        """Appends to a real store whatever it lacks."""
        connection = Connection([url], "paper")
        async with connection.running():
            await wait_until_ready(connection)
            for name, messages in self.stored.items():
                await (journal := Journal(connection, name)).ensure()
                for data in messages[await journal.stream.end() :]:
                    await journal.stream.append(journal.stream.subjects, data)
            for name, mark in self.marked.items():
                await marks(connection).put(name, mark)
