"""Journals in memory. test_store_contract.py holds them to the behaviour of those on JetStream."""

from stakehall.messages.records.pages import Mark, Page, PageChain, check_mark
from stakehall.store.streams import Conflict


class MemoryStream:
    """What the store keeps for one journal."""

    def __init__(self, name, on_page=lambda name, page: None):
        self.name = name
        self.messages = []
        self.mark = None
        self.saved = None
        """A core's saved state, after the head of the page that it was saved at."""
        self._on_page = on_page

    def append(self, data, expected_seq=None):
        if expected_seq not in (None, len(self.messages)):
            raise Conflict
        self.messages.append(data)
        if page := self.page(len(self.messages)):
            self._on_page(self.name, page)
        return len(self.messages)

    def page(self, n):
        return Page.parse(self.name, n, self.messages[n - 1]) if 0 < n <= len(self.messages) else None

    def pages(self):
        return MemoryJournal(self).read_on()


class MemoryJournal:
    """One reader's or writer's place in a stream. Its methods are those of `Journal`, without the waiting."""

    def __init__(self, stream):
        self.name = stream.name
        self.stream = stream
        self.chain = PageChain(stream.name)

    def checked_mark(self):
        if mark := self.stream.mark:
            check_mark(self.name, mark, self.page(mark.head.n))
        return mark

    def mark(self, at):
        self.stream.mark = Mark(head=self.chain.head, at=at)

    def go_on_from(self, page):
        self.chain = PageChain(self.name, page)

    def read_on(self):
        unread = enumerate(self.stream.messages[self.chain.seq :], self.chain.seq + 1)
        return [page for seq, data in unread if (page := self.chain.take(seq, data))]

    def page(self, n):
        return self.stream.page(n)

    def append(self, at, lines, batch=0, *, unchecked=False):
        """An `unchecked` append gets past the compare-and-set, as one can while a cluster changes leader."""
        page = self.chain.next_page(at, lines, batch)
        if self.stream.append(page.data, None if unchecked else page.n - 1) != page.n:
            raise Conflict
        self.chain.advance(page)
        return page
