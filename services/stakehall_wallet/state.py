"""All that the wallet knows, as a fold of the ledger's journal."""

from dataclasses import dataclass, field

from stakehall.books import Books, chips_into_holds, free_stack_in
from stakehall.books.position import Holdings
from stakehall.messages.base import Head, Versioned
from stakehall.messages.calls.wallet import MAX_UNBOOKED
from stakehall.messages.records.ledger import BATCH_KEY, Batch, Entry
from stakehall.messages.records.notes import ORIGINS_KEY, Origins, Receipt
from stakehall.messages.records.pages import Page
from stakehall.messages.records.stakes import Adjusted, MatchEnded, MatchProposed, MatchReversed


@dataclass
class Sender:
    """A journal that sends requests."""

    through: int = 0
    """The number of the last one booked."""
    receipts: list[Receipt] = field(default_factory=list)
    """The latest, for a sender that asks again."""

    def receipt(self, number: int) -> Receipt | None:
        place = len(self.receipts) - 1 - (self.through - number)
        return self.receipts[place] if place >= 0 else None


class SavedLedger(Versioned):
    head: Head
    cursor: int
    holdings: Holdings
    senders: dict[str, Sender]
    corrections: dict[str, Entry]


class LedgerState:
    def __init__(self, saved: SavedLedger | None = None) -> None:
        self.books = Books(saved.holdings if saved else None)
        self.head = saved.head if saved else Head()
        """The last batch."""
        self.cursor = saved.cursor if saved else 0
        """How many requests have been booked."""
        self.senders = saved.senders if saved else {}
        self.corrections = saved.corrections if saved else {}
        """The admin's reversals and adjustments, by subject."""

    def saved(self) -> SavedLedger:
        return SavedLedger.model_construct(
            head=self.head,
            cursor=self.cursor,
            holdings=self.books.position,
            senders=self.senders,
            corrections=self.corrections,
        )

    def fold(self, page: Page) -> None:
        """A page has at most one `origins`, and it belongs to the page's last batch."""
        notes = page.records_of(ORIGINS_KEY)
        origins = Origins.decode(notes[0].data) if notes else Origins()
        for record in (batches := page.records_of(BATCH_KEY)):
            batch = Batch.decode(record.data)
            senders = iter(origins.senders if record is batches[-1] else ())
            for entry in batch.entries:
                self.books.fold(entry)
                self.note(entry, batch.n, next(senders, None))
            self.head = self.head.after(record.data)
        self.senders |= {name: Sender(through) for name, through in origins.numbers.items()}

    def note(self, entry: Entry, batch: int, origin: tuple[str, int] | None) -> None:
        """Keeps what the books do not, of an entry that they have posted."""
        self.cursor, request = entry.seq, entry.request
        if isinstance(request, MatchProposed) and not entry.declined:
            self.books.position.escrows.unpack(entry.match or "").batch = batch
        elif isinstance(request, MatchReversed | Adjusted):
            self.corrections.setdefault(entry.subject, entry)
        if origin:
            sender = self.senders.get(origin[0]) or self.senders.setdefault(origin[0], Sender())
            sender.through = origin[1]
            sender.receipts.append(self._receipt(entry, batch))
            del sender.receipts[:-MAX_UNBOOKED]

    def _receipt(self, entry: Entry, batch: int) -> Receipt:
        request, balances = entry.request, self.books.position.balances
        players = request.players if isinstance(request, MatchProposed) else ()
        return Receipt(
            match=entry.match or entry.tournament or "",
            n=entry.n,
            batch=batch,
            hash=entry.hash,
            declined=entry.declined,
            short=entry.short,
            chips=chips_into_holds(entry),
            free=free_stack_in(entry),
            available={player: balances.get(player, 0) for player in players} or None,
            ends_match=isinstance(request, MatchEnded),
        )
