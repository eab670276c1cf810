"""What an audit checks of journals, besides their records: that each sender's requests are the ledger's."""

import hashlib
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Tally
from stakehall.audit.journals.cut import JournalPositions
from stakehall.audit.journals.source import JournalSource
from stakehall.core.wallet_client import Unbooked
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.notes import BOOKED_KEY, DAMAGE_KEY, ORIGINS_KEY, DamageNote, Origins
from stakehall.messages.records.pages import LEDGER, Damaged, Page, PageRecord
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import MATCH_SUBJECT


@contextmanager
def unreadable_as_damage(journal: str, page: Page) -> Iterator[None]:
    try:
        yield
    except (Damaged, NewerFormat):
        raise
    except Unreadable as error:
        raise Damaged(journal, f"in page {page.n}, {error}") from None
    except UnicodeDecodeError:
        raise Damaged(journal, f"page {page.n} is not UTF-8") from None


class JournalCheck:
    """Checks one journal as it is read."""

    def __init__(self, journal: str, tally: Tally) -> None:
        self.journal = journal
        self._tally = tally

    async def pages(
        self, positions: JournalPositions, source: JournalSource
    ) -> AsyncGenerator[list[Page], None]:
        """Raises Damaged where nothing later can be trusted. Close the generator with `aclosing`."""
        async with aclosing(positions.pages(source, self.journal, self._note_stray)) as batches:
            async for pages in batches:
                for page in pages:
                    with unreadable_as_damage(self.journal, page):
                        self.take(page)
                yield pages
        self.close()

    def take(self, page: Page) -> None:
        for record in page.records_of(DAMAGE_KEY):
            note = DamageNote.decode(record.data)
            self._tally.problems.add(str(Damaged(note.store, note.what)))

    def _note_stray(self, seq: int) -> None:
        self._tally.notes.add(
            f"message {seq} of the {self.journal} journal is not a page, and is passed over"
        )

    def close(self) -> None:
        """Called after the last page."""


class OriginsCheck(JournalCheck):
    """For the ledger: it must book each sender's numbers once and in order."""

    def __init__(self, scratch: DiskIndex, tally: Tally) -> None:
        super().__init__(LEDGER, tally)
        self._scratch = scratch
        self._numbers: dict[str, tuple[int, int]] = {}
        """By sender: the number that a repair let it go on from, and the last one booked."""

    def take(self, page: Page) -> None:
        super().take(page)
        for note in page.records_of(ORIGINS_KEY)[:1]:
            origins = Origins.decode(note.data)
            for record in page.records_of(BATCH_KEY)[-1:] if any(origins.senders) else ():
                self._take_batch(Batch.decode(record.data), origins)
            self._numbers |= {sender: (number, number) for sender, number in origins.numbers.items()}

    def close(self) -> None:
        for sender, (start, last) in self._numbers.items():
            self._scratch.put_sender(sender, start, last)

    def _take_batch(self, batch: Batch, origins: Origins) -> None:
        for entry, origin in zip(batch.entries, origins.senders, strict=False):
            if not origin:
                continue
            sender, number = origin
            start, last = self._numbers.get(sender, (0, 0))
            if number != last + 1:
                what = f"it books request {number} of {sender}, where number {last + 1} was due"
                self._tally.problems.add(what, entry.match, batch=batch.n)
            self._numbers[sender] = start, max(last, number)
            self._scratch.put_sent(sender, number, entry.hash, batch.n)


class SenderCheck(JournalCheck):
    """For any other journal: its requests and receipts must agree with the ledger, or run ahead of it."""

    def __init__(self, journal: str, scratch: DiskIndex, tally: Tally) -> None:
        super().__init__(journal, tally)
        self._scratch = scratch
        self._start, self._last = scratch.sender(journal)
        self._unbooked = Unbooked()

    @property
    def _number(self) -> int:
        """That of the latest request."""
        return self._unbooked.through + len(self._unbooked.requests)

    def take(self, page: Page) -> None:
        super().take(page)
        for record in page.records_starting(MATCH_SUBJECT, POOL_SUBJECT, f"{BOOKED_KEY} "):
            if record.key == BOOKED_KEY:
                self._take_receipts(record)
                continue
            self._unbooked.fold(record)
            booked = self._booked(self._number)
            if booked and booked[0] != hashlib.sha256(record.data).hexdigest():
                self._disagree(f"its request {self._number} is not the one that the ledger booked")

    def close(self) -> None:
        if self._number < self._last > self._start:
            raise Damaged(self.journal, f"it has lost its request {self._last}, which the ledger has booked")

    def _take_receipts(self, record: PageRecord) -> None:
        receipts, through = self._unbooked.fold(record), self._unbooked.through
        if through > self._last:
            raise Damaged(LEDGER, f"it lacks request {through} of {self.journal}, which has its receipt")
        for number, receipt in enumerate(receipts, through + 1 - len(receipts)):
            if self._booked(number) not in (None, (receipt.hash, receipt.batch)):
                self._disagree(f"its receipt for request {number} is not the one that the ledger gave")

    def _booked(self, number: int) -> tuple[str, int] | None:
        return self._scratch.sent(self.journal, number) if self._start < number <= self._last else None

    def _disagree(self, what: str) -> None:
        self._tally.problems.add(str(Damaged(self.journal, what)))
