"""One consistent moment of a hall that is in use.

It is the ledger up to its last page, and each other journal up to its last page that needs no later batch.
Whatever is in it then has its causes in it too.
"""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from stakehall.audit.journals.source import Extent, JournalSource
from stakehall.messages.base import Unreadable
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.pages import LEDGER, Damaged, Mark, Page, PageChain, check_mark


@dataclass(frozen=True)
class JournalPositions:
    extents: dict[str, Extent]
    """Of every journal that exists or has a mark."""
    marks: dict[str, Mark]
    batch: int
    requests: int
    """How many the ledger had booked by that batch."""
    newest_batch: int
    """The ledger's last, once the extents were known. A page that depends on a later one shows damage."""

    @classmethod
    async def take(cls, source: JournalSource) -> "JournalPositions":
        # In this order, no marked page needs a later batch, and each booked request is in its sender.
        marks = await source.marks()
        extents = {LEDGER: await source.extent(LEDGER)}
        for journal in sorted({*await source.journals(), *marks} - {LEDGER}):
            extents[journal] = await source.extent(journal)
        last = await _last_ledger_page(source, extents[LEDGER].end)
        newest = await _last_ledger_page(source, (await source.extent(LEDGER)).end)
        return cls(extents, marks, last.batch if last else 0, _cursor(last), newest.batch if newest else 0)

    def is_empty(self, journal: str) -> bool:
        """Whether nothing was ever written to it."""
        mark = self.marks.get(journal)
        return not (self.extents.get(journal, Extent()).end or (mark and mark.head.n))

    async def pages(
        self, source: JournalSource, journal: str, on_stray: Callable[[int], None] = lambda _: None
    ) -> AsyncGenerator[list[Page], None]:
        """A journal's pages up to this moment. Close the generator with `aclosing`.

        Raises Damaged, after the pages that come before the damage. `on_stray` gets sequence numbers.
        """
        chain, end = PageChain(journal), self.extents.get(journal, Extent()).end
        mark, is_ahead = self.marks.get(journal), False
        async with aclosing(source.messages(journal, 0, end)) as batches:
            async for messages in batches:
                pages = []
                try:
                    for stored in messages:
                        if not (page := chain.take(stored.seq, stored.data)):
                            on_stray(stored.seq)
                            continue
                        if mark and page.n >= mark.head.n:
                            check_mark(journal, mark, page)
                            mark = None
                        if is_ahead := self._is_ahead(journal, page):
                            break
                        pages.append(page)
                except Damaged:
                    yield pages
                    raise
                yield pages
                if is_ahead:
                    return
        if mark:
            check_mark(journal, mark, None)
        if chain.seq < end:
            raise Damaged(journal, f"its last message, number {end}, is missing")

    def _is_ahead(self, journal: str, page: Page) -> bool:
        if page.batch > self.newest_batch:
            raise Damaged(LEDGER, f"it lacks batch {page.batch}, which page {page.n} of {journal} depends on")
        return page.batch > self.batch


async def _last_ledger_page(source: JournalSource, end: int) -> Page | None:
    """Looks further back each time that it finds only strays."""
    until, last = end, None
    while until and not last:
        after = max(0, until - max(1, end - until))
        async with aclosing(source.messages(LEDGER, after, until)) as batches:
            async for messages in batches:
                for stored in messages:
                    last = Page.parse(LEDGER, stored.seq, stored.data) or last
        until = after
    return last


def _cursor(page: Page | None) -> int:
    with suppress(Unreadable, IndexError):
        return Batch.decode(page.records_of(BATCH_KEY)[-1].data).cursor if page else 0
    return 0
