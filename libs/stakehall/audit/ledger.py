"""The ledger, worked out again from the requests in STAKES."""

from collections import deque
from collections.abc import Callable
from contextlib import aclosing

from stakehall.audit.chains import ChainCheck, describe_stray
from stakehall.audit.corrections import Correction, correction_in, fault_in_reversal
from stakehall.audit.disk_index import BookedRequest, DiskIndex
from stakehall.audit.evidence import LEDGER, STAKES, Evidence, is_stray, one_by_one
from stakehall.audit.findings import MAX_LISTED, Findings, Tally, difference
from stakehall.books import Books
from stakehall.exports.times import stamp
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.names import MATCH_ID, partition_of
from stakehall.messages.records.ledger import HOUSE, Batch, Entry
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import (
    AccountClosed,
    Granted,
    MatchReversed,
    Repaired,
    ToppedUp,
    WalletRequest,
    match_subject,
)
from stakehall.store.streams import Stored


class LedgerCheck:
    def __init__(
        self, scratch: DiskIndex, checkpoint: Head | None, on_entry: Callable[[Entry], None]
    ) -> None:
        self.tally = Tally()
        self.books = Books()
        self.chain = ChainCheck()
        self.entries = 0
        self.sum = 0
        """Of every stored posting."""
        self.held = 0
        self.partitions: set[int] = set()
        """Those in which a match has staked anything."""
        self.corrections: deque[Correction] = deque(maxlen=MAX_LISTED)
        self.correction_count = 0
        self.repairs = Findings()
        self.extends_checkpoint = checkpoint == Head()  # every ledger extends an empty one
        self._on_entry = on_entry
        self._checkpoint = checkpoint
        self._scratch = scratch

    async def run(self, evidence: Evidence, advance: Callable[[int], None]) -> None:
        """Raises Unreadable if the evidence cannot be read to the ledger's end."""
        batches = evidence.read_checking(LEDGER, self._scratch, self.tally)
        async with aclosing(one_by_one(batches)) as ledger, aclosing(evidence.messages(STAKES)) as stakes:
            waiting = await anext(stakes, None)
            async for stored in ledger:
                if not (batch := self._take(stored)):
                    continue
                entries = {entry.seq: entry for entry in batch.entries}
                while waiting and waiting.seq <= batch.cursor:
                    self._enter(waiting, entries.pop(waiting.seq, None), batch.n)
                    waiting = await anext(stakes, None)
                for entry in entries.values():
                    self._problem(f"it books request {entry.seq}, which STAKES does not hold", entry, batch.n)
                advance(1 + len(batch.entries))
            if waiting:
                self.tally.problems.add(f"no ledger batch deals with STAKES from request {waiting.seq} on")
        if self._checkpoint and not self.extends_checkpoint:
            self.tally.problems.add(
                "no batch has the checkpoint's hash: history was rewritten, cut short, or is another's",
                batch=self._checkpoint.n or None,
            )

    def _take(self, stored: Stored) -> Batch | None:
        if is_stray(stored.data):
            self.tally.notes.add(describe_stray(LEDGER, stored.seq))
            return None
        try:
            batch = Batch.decode(stored.data)
        except Unreadable as error:
            self.tally.problems.add(f"it cannot be read: {error}", batch=self.chain.n + 1)
            return None
        if flaw := self.chain.take(batch, stored.data):
            (self.tally.notes if flaw.is_harmless else self.tally.problems).add(flaw.what, batch=batch.n)
            if flaw.is_skipped:
                return None
        if (kept := self._checkpoint) and kept.hash == self.chain.hash and kept.n in (0, batch.n):
            self.extends_checkpoint = True
        seqs = [entry.seq for entry in batch.entries]
        if seqs != sorted(set(seqs)) or seqs[-1:] not in ([], [batch.cursor]):
            self.tally.problems.add("its entries do not run in order up to its cursor", batch=batch.n)
        for entry in batch.entries:
            self._add_up(entry, batch.n)
        return batch

    def _add_up(self, entry: Entry, batch: int) -> None:
        """From the stored postings alone, so that this much holds whatever the wallet's code does."""
        total = sum(chips for _, chips in entry.postings)
        self.entries += 1
        self.sum += total
        self.held += sum(chips for account, chips in entry.postings if "/" in account)
        if total:
            self._problem(f"the postings for request {entry.seq} sum to {total}, not to zero", entry, batch)

    def _enter(self, request: Stored, stored: Entry | None, batch: int) -> None:
        try:
            derived = self.books.enter(request.seq, request.subject, request.data)
        except Unreadable as error:
            self.tally.problems.add(f"request {request.seq} cannot be read: {error}", batch=batch)
            return
        if not stored:
            self._problem(f"it has no entry for request {request.seq}", derived, batch)
        elif stored != derived:
            parts = ("postings", *Entry.model_fields)
            part = next(part for part in parts if getattr(stored, part) != getattr(derived, part))
            what = difference(part, getattr(stored, part), getattr(derived, part), "the request leads to")
            self._problem(what, derived, batch)
        for account, _ in derived.postings:
            if account != HOUSE and self.books.position.balances.get(account, 0) < 0:
                self._problem(f"it leaves {account} below zero", derived, batch)
        if derived.request:
            self._book(request, derived, batch)
        else:
            self.tally.notes.add(f"request {request.seq} is malformed, and moved nothing", batch=batch)

    def _book(self, request: Stored, entry: Entry, batch: int) -> None:
        """From format 2 requests hold no hash of one another, and a top-up or closing has the number 1."""
        stake = WalletRequest.decode(request.data)
        if stake.v > 1 and isinstance(stake.request, ToppedUp | AccountClosed):
            return
        if isinstance(stake.request, Repaired) and not entry.declined:
            self._take_repair(stake.request, entry.at)
        chain = self._scratch.chain_of_requests(request.subject)
        if flaw := chain.take(stake, request.data, is_linked=stake.v == 1):
            what = f"request {entry.n} of {request.subject}: {flaw.what}"
            if flaw.is_skipped and not entry.declined:
                what = f"request {entry.n} of {request.subject} was carried out twice"
                if isinstance(stake.request, Granted):
                    what = f"{stake.request.player} was given a new account's chips twice"
            findings = self.tally.notes if flaw.is_harmless and entry.declined else self.tally.problems
            findings.add(what, entry.match, batch=batch)
            if flaw.is_skipped:
                return
        self._scratch.book(chain.n, BookedRequest(self.chain.n, stake.commit, entry))
        self._on_entry(entry)
        if correction := correction_in(entry, batch):
            self.corrections.append(correction)
            self.correction_count += 1
            reversal = entry.request
            if isinstance(reversal, MatchReversed) and (fault := fault_in_reversal(reversal, self._scratch)):
                self.tally.problems.add(fault, reversal.match, batch=batch)
        if entry.match and MATCH_ID.fullmatch(entry.match):
            self.partitions.add(partition_of(entry.match))
        if tournament := entry.named_tournament:
            self._scratch.note_tournament(tournament, entry.match or "")

    def _take_repair(self, repair: Repaired, at: int) -> None:
        """Requests whose commits were lost stand in the books, and are no longer held against a log."""
        self.repairs.add(f"{stamp(at)} {repair.what}", repair.match, tournament=repair.tournament)
        if repair.tournament:
            self._scratch.note_lost_log(POOL_SUBJECT + repair.tournament, None)
        if repair.match:
            self._scratch.note_lost_log(match_subject(repair.match), repair.requests)

    def _problem(self, what: str, entry: Entry, batch: int) -> None:
        self.tally.problems.add(what, entry.match, batch=batch)
