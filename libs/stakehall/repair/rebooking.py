"""Books again all that came after a ledger's damage: the requests that survive, and those that the logs made.

Each goes into a batch with the number that it had, since commits name those numbers. What the logs do not
hold (first chips, top-ups, the admin's corrections) may be gone. Where a stake is known to have been held and
the chips for it no longer add up, the house makes up the difference, so that what was played for stands.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from typing import NamedTuple

from stakehall.books import chips_into_holds, reversal_of
from stakehall.books.position import Declined
from stakehall.books.transactions import transaction
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.names import is_bot
from stakehall.messages.records.commits import Answered
from stakehall.messages.records.ledger import Batch, Entry
from stakehall.messages.records.lobby import TableChange
from stakehall.messages.records.pools import POOL_SUBJECT, EntryHeld
from stakehall.messages.records.room_stakes import StackBought
from stakehall.messages.records.stakes import (
    MATCH_SUBJECT,
    AccountClosed,
    Adjusted,
    Granted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    Request,
    StakeAdded,
    ToppedUp,
    WalletRequest,
    account_subject,
)
from stakehall.rebuild.ledger import IS_UNBOOKED, NewLedger
from stakehall.rebuild.records import unhurried

_SCHEMA = """
CREATE TABLE queue (batch, at, subject, n, commit_hash, data, held, entry);
CREATE INDEX queue_by_request ON queue (subject, n);
CREATE INDEX queue_by_time ON queue (at);
"""


class QueuedRequest(NamedTuple):
    subject: str
    data: bytes
    held: int | None
    """The chips that it is known to have put into its escrow."""
    entry: bytes | None
    """As it was booked, if that has survived."""


class Rebooking:
    def __init__(
        self,
        ledger: NewLedger,
        starting_chips: int,
        adjust: Callable[[str, int, str], None],
        guests: Container[str],
    ) -> None:
        """`adjust` books chips from the house to a player, with a reason. `guests` may have had no grant."""
        self._ledger = ledger
        self._records = ledger.records
        self._position = ledger.books.position
        self._starting_chips = starting_chips
        self._adjust = adjust
        self._guests = guests

    async def run(self) -> None:
        ledger, records = self._ledger, self._records
        records.db.executescript(_SCHEMA)
        await self._queue_surviving_entries()
        await self._queue_other_requests()
        queue = records.rows("SELECT batch, subject, data, held, entry FROM queue ORDER BY batch, at, rowid")
        async for batch, *queued in unhurried(queue):
            while ledger.head.n + 1 < batch:
                ledger.close_batch()
            self._book(QueuedRequest(*queued))

    async def _queue_surviving_entries(self) -> None:
        """One that was declined is left out, unless a log holds it."""
        records, at = self._records, 0
        async for (data,) in unhurried(
            records.rows("SELECT data FROM found_batches WHERE n > ? ORDER BY n", self._ledger.head.n)
        ):
            batch = Batch.decode(data)
            for entry in batch.entries:
                if found := self._ledger.found_request(entry):
                    commit = stake.commit if (stake := _readable(found[1])) else None
                else:
                    query = "SELECT commit_hash FROM made WHERE subject = ? AND n = ?"
                    (commit,) = records.one(query, entry.subject, entry.n) or (None,)
                if entry.request and entry.declined != "repeat" and (commit or not entry.declined):
                    at = max(at, entry.at)  # so that they keep their order
                    stake = WalletRequest(n=entry.n, at=entry.at, request=entry.request, commit=commit)
                    self._queue(batch.n, at, entry.subject, stake, chips_into_holds(entry), entry.encode())

    async def _queue_other_requests(self) -> None:
        """Those that logs made, and format 1's from the gateway. With no known batch, one goes by time."""
        records, first = self._records, self._ledger.head.n + 1
        lost = f"""
            SELECT subject, data, batch, answer FROM made WHERE {IS_UNBOOKED} AND NOT EXISTS (
                SELECT 1 FROM queue q
                WHERE q.subject = made.subject AND q.n = made.n AND q.commit_hash IS made.commit_hash
            ) AND (batch IS NULL) = ? ORDER BY subject, n
        """
        async for subject, data, batch, answer in unhurried(records.rows(lost, False)):
            stake = self._with_table(subject, WalletRequest.decode(data))
            held = Answered.decode(answer).chips if answer else 1
            self._queue(max(first, batch), stake.at, subject, stake, held, None)
        gateways = """
            SELECT subject, data, NULL, NULL FROM found_requests
            WHERE seq > ? AND subject NOT GLOB ? || '*' ORDER BY seq
        """
        for rows in (records.rows(gateways, self._ledger.cursor, MATCH_SUBJECT), records.rows(lost, True)):
            async for subject, data, _, answer in unhurried(rows):
                if timed := _readable(data):
                    query = "SELECT max(batch), max(at) FROM queue WHERE subject = ? AND n < ?"
                    batch, at = records.one(query, subject, timed.n)
                    at = max(at or 0, timed.at)
                    (latest,) = records.one("SELECT batch FROM queue WHERE at <= ? ORDER BY at DESC", at) or (
                        0,
                    )
                    chips = Answered.decode(answer).chips if answer else None
                    self._queue(max(first, batch or 0, latest), at, subject, timed, chips, None)

    def _queue(
        self, batch: int, at: int, subject: str, stake: WalletRequest, held: int | None, entry: bytes | None
    ) -> None:
        """In format 2, which does not chain a subject's requests."""
        n = stake.n if subject.startswith((MATCH_SUBJECT, POOL_SUBJECT)) else 1
        data = WalletRequest(n=n, at=stake.at, request=stake.request, commit=stake.commit).encode()
        if not self._records.one(
            "SELECT 1 FROM queue WHERE subject = ? AND n = ? AND data = ?", subject, n, data
        ):
            row = batch, at, subject, n, stake.commit, data, held, entry
            self._records.rows("INSERT INTO queue VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def _with_table(self, subject: str, stake: WalletRequest) -> WalletRequest:
        """A log's opening lacks the table and the host's options, which the lobby may still have."""
        row = self._records.one(
            "SELECT data FROM tables WHERE match = ?", subject.removeprefix(MATCH_SUBJECT)
        )
        if not (row and isinstance(stake.request, MatchProposed)):
            return stake
        table = TableChange.decode(row[0]).table
        return stake.model_copy(
            update={"request": stake.request.model_copy(update={"table": table.id, "options": table.options})}
        )

    def _book(self, queued: QueuedRequest) -> None:
        stake = WalletRequest.decode(queued.data)
        request = stake.request
        if isinstance(request, Granted) and request.player in self._position.balances:
            return
        for player in _payers(request):
            self._grant_if_lost(player, stake.at, is_open_to_guests=self._is_free(queued.subject, request))
        if isinstance(request, MatchReversed):  # its settlement may have been booked with other bytes
            settlement = self._ledger.last_booking(request.match, request.hand)
            if not (due := settlement and reversal_of(settlement[0], request.reason, request.lent)):
                return
            stake = stake.model_copy(update={"request": due})
        if queued.held and queued.held > 0:
            self._cover(queued.subject, stake, queued.held)
        entry = self._ledger.book(queued.subject, stake.encode())
        if entry.declined and queued.entry and isinstance(request, MatchEnded):
            paid = reversal_of(Entry.decode(queued.entry), "its escrow was lost")
            for player, chips in paid.gains.items() if paid else ():
                self._grant_if_lost(player, stake.at)
                self._adjust(player, chips, f"the result of {entry.match}, whose stakes were lost")

    def _is_free(self, subject: str, request: Request) -> bool:
        if isinstance(request, MatchProposed):
            return not request.stake
        if isinstance(request, StakeAdded):
            escrow = self._position.escrows.get(subject.removeprefix(MATCH_SUBJECT))
            return not (escrow and escrow.stake)
        return isinstance(request, AccountClosed)

    def _grant_if_lost(self, player: str, at: int, *, is_open_to_guests: bool = False) -> None:
        """A grant is what makes a match rated. One that survives further on shows a guest who signed up."""
        if is_bot(player) or player in self._position.balances:
            return
        subject = account_subject(player)
        row = self._records.one(
            "SELECT data FROM queue WHERE subject = ? AND instr(data, ?)", subject, b'"granted"'
        )
        if not (is_open_to_guests and (row or player in self._guests)):
            anew = WalletRequest(n=1, at=at, request=Granted(player=player, chips=self._starting_chips))
            self._ledger.book(subject, row[0] if row else anew.encode())

    def _cover(self, subject: str, stake: WalletRequest, held: int) -> None:
        request, position = stake.request, self._position
        with suppress(Declined):
            postings = transaction(position, subject, stake)
            if sum(chips for account, chips in postings if "/" in account) >= held or isinstance(
                request, MatchProposed
            ):
                return
        needed = request.stake if isinstance(request, MatchProposed) else held
        for player in _payers(request):
            if not position.can_pay(player, needed):
                reason = f"a stake in {subject.rpartition('.')[2]}, whose source was lost"
                self._adjust(player, needed - position.balances.get(player, 0), reason)


def _payers(request: Request) -> tuple[str, ...]:
    """Those who must have had their first chips before it, unless they were guests."""
    if isinstance(request, MatchProposed):
        return request.players
    if isinstance(request, StakeAdded | StackBought | EntryHeld | Adjusted | ToppedUp | AccountClosed):
        return (request.player,)
    return ()


def _readable(data: bytes) -> WalletRequest | None:
    try:
        return WalletRequest.decode(data)
    except NewerFormat:
        raise
    except Unreadable:
        return None
