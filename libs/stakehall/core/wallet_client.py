"""A core's requests to the wallet. Each is stored in the core's own journal, and sent until it is booked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from stakehall.core.base import Core
from stakehall.core.outputs import Ask
from stakehall.messages.base import CALL_TIMEOUT_MS
from stakehall.messages.calls.wallet import MAX_UNBOOKED, Book, Bookings, SentRequest
from stakehall.messages.records.notes import BOOKED_KEY, Booked, Receipt
from stakehall.messages.records.pages import PageRecord
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import MATCH_SUBJECT, WalletRequest, match_subject
from stakehall.messages.refusals import Refusal

RETRY_MS = 20


@dataclass
class Unbooked:
    """A journal numbers its requests from 1, in the order that it holds them."""

    through: int = 0
    """The number of the last one that the wallet has booked."""
    requests: list[SentRequest] = field(default_factory=list)
    """Those after it."""

    def fold(self, record: PageRecord) -> tuple[Receipt, ...]:
        """Takes any record of the journal, and returns the receipts in it."""
        if record.key.startswith((MATCH_SUBJECT, POOL_SUBJECT)):
            self.requests.append(SentRequest(record.key, record.data.decode(), record.back))
        elif record.key == BOOKED_KEY:
            booked = Booked.decode(record.data)
            self.drop_through(booked.through)
            return booked.receipts
        return ()

    def drop_through(self, number: int) -> None:
        del self.requests[: number - self.through]
        self.through = number


class WalletClient:
    def __init__(self, core: Core, on_receipt: Callable[[Receipt], None]) -> None:
        """`on_receipt` gets each receipt once, in order. What it writes goes into the receipt's page."""
        self.unbooked = Unbooked()
        self._core = core
        self._on_receipt = on_receipt
        self._sent_through = 0
        self._retry_at = 0

    def request(self, match: str, request: WalletRequest, page: int = 0) -> None:
        """`page` is that of the commit which made the request."""
        self.request_about(match_subject(match), request, page)

    def request_about(self, subject: str, request: WalletRequest, page: int = 0) -> None:
        data = request.encode()
        self._core.write(subject, data, page)
        self.unbooked.requests.append(SentRequest(subject, data.decode(), page))

    def flush(self) -> None:
        """Call it from `close_page`. The requests leave first, so whoever sees a result finds it paid."""
        core, through = self._core, self.unbooked.through
        skipped = max(0, self._sent_through - through)
        if core.steady < self._retry_at or not (requests := self.unbooked.requests[skipped:MAX_UNBOOKED]):
            return
        first = through + skipped + 1
        self._sent_through = first + len(requests) - 1
        call = Book(
            sender=core.journal or "", first=first, booked=through, batch=core.batch, requests=requests
        )
        core.send(Ask(call, partial(self._on_answer, first), CALL_TIMEOUT_MS), first=True)

    def _on_answer(self, first: int, answer: Bookings | Refusal) -> None:
        core, through = self._core, self.unbooked.through
        if isinstance(answer, Refusal) or first > through + 1:
            self._sent_through, self._retry_at = 0, core.steady + RETRY_MS
            core.after(RETRY_MS, lambda: None)  # makes the shell close a page
        elif receipts := answer.receipts[through + 1 - first :]:
            core.write(BOOKED_KEY, Booked(through=through + len(receipts), receipts=receipts).encode())
            core.batch = max(core.batch, receipts[-1].batch)
            self.unbooked.drop_through(through + len(receipts))
            for receipt in receipts:
                self._on_receipt(receipt)
