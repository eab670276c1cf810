"""The wallet's core: decides each request by the books, and stores it in one page with its entry."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from stakehall.books.closing import closing_obstacle
from stakehall.books.position import Holdings
from stakehall.books.top_ups import next_top_up, top_up_obstacle
from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow
from stakehall.messages.base import Message
from stakehall.messages.calls import wallet as calls
from stakehall.messages.calls.history import FindEndedMatch
from stakehall.messages.calls.receipts import AskLedgerHead, LedgerHead
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import BATCH_KEY, FEES, HOUSE, Batch, Entry, Escrow
from stakehall.messages.records.notes import ORIGINS_KEY, Origins
from stakehall.messages.records.pages import LEDGER, Page
from stakehall.messages.records.privacy import may_see, no_such_match
from stakehall.messages.records.stakes import (
    MATCH_SUBJECT,
    AccountClosed,
    Granted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    StakeAdded,
    ToppedUp,
    WalletRequest,
)
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_wallet.state import LedgerState, SavedLedger, Sender

HEARTBEAT_MS = 1000
PAID_KEPT = 500
"""The matches that were paid last, so that a rematch or a call-off does not need history."""
CLOSED_AT_ONCE = 1000
SENDERS_FIRST_MS = 200
"""After a start, questions wait this long for the requests that were made while the wallet was away."""


class WalletCore(Core):
    journal = LEDGER
    addresses = (calls.QUESTIONS, calls.MATCH_REQUESTS, calls.ACCOUNT_REQUESTS)

    def __init__(self, hall: Configuration, random: Random, share: int = 0) -> None:
        super().__init__(hall, random)
        self.state = LedgerState()
        self._entries: list[Entry] = []
        """Those of the batch that is being made."""
        self._senders: list[tuple[str, int] | None] = []
        self._logs: dict[str, int] = {}
        self._private: list[str] = []
        self._paid: OrderedDict[str, tuple[Escrow, Entry]] = OrderedDict()
        self._answers_from = 0
        self.calls = {
            calls.Book: self._book,
            calls.BookOnce: self._book_once,
            calls.AskBalance: partial(self._once_current, self._balance),
            calls.AskTopUp: partial(self._once_current, self._top_up),
            calls.AskEscrows: partial(self._once_current, self._escrows),
            AskLedgerHead: self._head,
            calls.AskLastBatch: lambda _: calls.LastBatch(batch=self.state.head.n),
            calls.AskClosedAccounts: self._closed_accounts,
            calls.AskSettlement: self._settlement,
            calls.AskCorrection: lambda call: calls.FoundCorrection(
                entry=self.state.corrections.get(call.subject)
            ),
        }
        self.gauges = {
            ("live_matches", "Matches and rooms with an open escrow"): lambda: len(self.holdings.escrows),
            ("escrow_chips", "Chips held in open escrows"): lambda: sum(self.holdings.held.values()),
        }

    @property
    def holdings(self) -> Holdings:
        return self.state.books.position

    def restore(self, saved: bytes) -> None:
        self.state = LedgerState(SavedLedger.decode(saved))

    def fold(self, page: Page) -> None:
        self.state.fold(page)

    def save(self) -> bytes:
        return self.state.saved().encode()

    def size(self) -> int:
        return len(self.holdings.balances)

    def start(self, served_until: int) -> None:
        self._answers_from = self.steady + (SENDERS_FIRST_MS if self.holdings.escrows else 0)
        self.every(HEARTBEAT_MS, self._say_where_the_ledger_stands)

    def close_page(self) -> None:
        if not (entries := self._entries):
            return
        head = self.state.head
        batch = Batch(
            n=head.n + 1, at=self.now, prev=head.hash, cursor=entries[-1].seq, entries=tuple(entries)
        )
        self.write(BATCH_KEY, data := batch.encode())
        self.write(ORIGINS_KEY, Origins(senders=tuple(self._senders), logs=self._logs).encode())
        self.state.head, self.batch = head.after(data), batch.n
        self._entries, self._senders, self._logs = [], [], {}
        self.send(self._news(batch), first=True)
        self._private.clear()

    def _news(self, batch: Batch) -> calls.EscrowNews:
        escrows, balances = self.holdings.escrows, self.holdings.balances
        changed: dict[str, Escrow | None] = {}
        ended, joined, reversed_matches, available, wallets = {}, [], [], {}, []
        for entry in batch.entries:
            if entry.declined:
                continue
            request, match, players = entry.request, entry.match or "", _players_in(entry)
            available.update({player: balances.get(player, 0) for player in players})
            if isinstance(request, MatchEnded):
                changed[match], ended[match] = None, request
                continue
            if match:
                changed[match] = escrows.get(match)
            if not isinstance(request, MatchProposed | Granted):
                wallets += players
            if isinstance(request, StakeAdded):
                joined.append((match, request.player))
            elif isinstance(request, MatchReversed) and request.hand is None:
                reversed_matches.append(request.match)
        return calls.EscrowNews(
            after=batch.n - 1,
            batch=batch.n,
            escrows=changed,
            ended=ended,
            joined=tuple(joined),
            private=tuple(self._private),
            reversed=tuple(reversed_matches),
            available=available,
            wallets=tuple(dict.fromkeys(wallets)),
        )

    def _book(self, call: calls.Book) -> calls.Bookings:
        """Takes only a sender's next number. An earlier one gets its receipt again."""
        sender = self.state.senders.setdefault(call.sender, Sender())
        if call.booked > sender.through or call.batch > self.state.head.n:
            self.report_damage(LEDGER, f"it lacks requests that {call.sender} has receipts for")
            raise Unavailable("the ledger is behind; try again")
        receipts = []
        for number, (subject, text, page) in enumerate(call.requests, call.first):
            data = text.encode()
            if number == sender.through + 1:
                self._enter(subject, data, (call.sender, number))
                receipts.append(receipt := sender.receipts[-1])
                if receipt.ends_match:
                    self._logs[receipt.match] = page
                self.turn_page_if_full()
                continue
            if not (earlier := sender.receipt(number) if number <= sender.through else None):
                raise Unavailable("the requests came out of order; send them again")
            if earlier.hash != hashlib.sha256(data).hexdigest():
                self.report_damage(
                    call.sender, f"it has lost its request {number}, which the ledger has booked"
                )
                raise Unavailable("the requests differ from those that were booked")
            receipts.append(earlier)
        return calls.Bookings(receipts=tuple(receipts))

    def _book_once(self, call: calls.BookOnce) -> Entry:
        """A grant, top-up or closing that would be declined is not stored: the ledger is kept for ever."""
        request, declined = call.request, None
        if earlier := self.state.corrections.get(call.subject):
            return earlier
        if isinstance(request, Granted) and request.player in self.holdings.balances:
            declined = "repeat"
        elif isinstance(request, ToppedUp):
            is_granted = request.player in self.holdings.balances
            declined = top_up_obstacle(self.holdings, request.player, self.now) if is_granted else "not_broke"
        elif isinstance(request, AccountClosed):
            declined = closing_obstacle(self.holdings, request.player)
        if declined:
            return Entry(seq=0, subject=call.subject, hash="", request=request, declined=declined)
        return self._enter(call.subject, WalletRequest(n=1, at=self.now, request=request).encode(), None)

    def _enter(self, subject: str, data: bytes, origin: tuple[str, int] | None) -> Entry:
        escrow = self.holdings.escrows.get(subject.removeprefix(MATCH_SUBJECT))
        entry = self.state.books.enter(self.state.cursor + 1, subject, data)
        if escrow and isinstance(entry.request, MatchEnded) and not entry.declined:
            self._paid[subject] = escrow, entry
            if escrow.privacy:
                self._private.append(entry.match or "")
            if len(self._paid) > PAID_KEPT:
                self._paid.popitem(last=False)
        self.write(subject, data)
        self.state.note(entry, self.state.head.n + 1, origin)
        self._entries.append(entry)
        self._senders.append(origin)
        return entry

    def _once_current(self, answer: Callable[[Any], Message], call: object) -> Message | Flow[Message]:
        return self._after_the_senders(answer, call) if self.steady < self._answers_from else answer(call)

    def _after_the_senders(self, answer: Callable[[Any], Message], call: object) -> Flow[Message]:
        yield from self.sleep(self._answers_from - self.steady)
        return answer(call)

    def _balance(self, call: calls.AskBalance) -> calls.Balance:
        holdings, player = self.holdings, call.player
        return calls.Balance(available=holdings.balances.get(player, 0), held=holdings.held.get(player, 0))

    def _top_up(self, call: calls.AskTopUp) -> calls.TopUpProspect:
        obstacle = top_up_obstacle(self.holdings, call.player, self.now)
        return calls.TopUpProspect(obstacle=obstacle, next_at=next_top_up(self.holdings, call.player))

    def _closed_accounts(self, call: calls.AskClosedAccounts) -> calls.ClosedAccounts:
        later = islice(self.holdings.closed, call.after, call.after + CLOSED_AT_ONCE)
        return calls.ClosedAccounts(players=list(later))

    def _head(self, _: AskLedgerHead) -> LedgerHead:
        self.turn_page()  # so that it covers every payout that the caller has seen
        return LedgerHead(batch=self.state.head.n, hash=self.state.head.hash)

    def _escrows(self, call: calls.AskEscrows) -> calls.OpenEscrows:
        self.turn_page()  # so that the answer is as of a whole batch
        escrows, entries = self.holdings.escrows, 0
        if call.match:
            escrows = Escrows({call.match: escrows[call.match]} if call.match in escrows else {})
        elif call.with_bots:
            escrows = escrows.with_bots()
        else:
            entries = sum(sum(pool.values()) for pool in self.holdings.pools.values())
        return calls.OpenEscrows(batch=self.state.head.n, escrows=escrows, entries=entries)

    def _settlement(self, call: calls.AskSettlement) -> Flow[calls.PaidMatch]:
        if self.steady < self._answers_from:
            yield from self.sleep(self._answers_from - self.steady)
        if escrow := self.holdings.escrows.get(call.match):
            if not may_see(call.viewer, escrow.privacy, escrow.holds):
                raise no_such_match()
            raise Refusal("match_in_play", "this match is not over; ask again when it is")
        terms: Escrow | MatchProposed
        if paid := self._paid.get(MATCH_SUBJECT + call.match):
            terms, entry = paid
        else:
            past = yield from self.ask(FindEndedMatch(match=call.match))
            terms, entry = past.proposal, past.settlement
        assert isinstance(entry.request, MatchEnded)
        if not may_see(call.viewer, terms.privacy, entry.request.players):
            raise no_such_match()
        return calls.PaidMatch(
            game=terms.game,
            stake=terms.stake,
            options=terms.options,
            private=bool(terms.privacy),
            entry=entry,
            batch=self.state.head.n + bool(self._entries),
        )

    def _say_where_the_ledger_stands(self) -> None:
        self.send(calls.EscrowNews(after=self.state.head.n, batch=self.state.head.n))


def _players_in(entry: Entry) -> list[str]:
    return [account for account, _ in entry.postings if "/" not in account and account not in (HOUSE, FEES)]
