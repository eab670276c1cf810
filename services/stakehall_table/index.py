"""What a partition knows of its live matches without loading them: a fold of its journal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pydantic import ConfigDict, Field, TypeAdapter

from stakehall.core.wallet_client import Unbooked
from stakehall.messages.base import Versioned
from stakehall.messages.calls.table import PresentTurn
from stakehall.messages.names import is_room
from stakehall.messages.packed import PackedMap
from stakehall.messages.records.commits import MATCH_KEY, Answered, Commit, Opened
from stakehall.messages.records.notes import KICK_KEY, OUTAGE_KEY, PLAYED_KEY, KickNote, Outage, Receipt
from stakehall.messages.records.pages import Page
from stakehall.messages.records.room_inputs import Checkpoint

HANDS_IN_A_MILESTONE = 8
SETTLED_KEPT = 2000
FAR_MS = 300_000
"""A match whose deadline is further off than this need not be in memory."""


@dataclass(slots=True)
class MatchSummary:
    game: str = ""
    page: int = 0
    """That of its last commit."""
    n: int = 0
    at: int = 0
    due: int | None = None
    is_over: bool = False
    outage: Outage | None = None
    """All the outages since its last commit, as one: the time that they took, and the longest."""
    ahead_ms: int = 0
    """How far its times are ahead of the wall clock.

    They never fall, so a step back of the clock leaves this.
    """
    receipts: list[Receipt] = field(default_factory=list)
    """The wallet's answers that no commit has recorded yet."""
    milestones: list[int] = field(default_factory=list)
    """In a room, the page on which each eighth hand began. A past hand is read back from the next of them."""
    turn: PresentTurn | None = field(default=None, compare=False)
    """Noted as it is unloaded, with the deadline in its own time. A fold does not know it."""

    def note_commit(self, commit: Commit, page: int) -> None:
        given = commit.input
        self.page, self.n, self.at, self.due = page, commit.n, commit.at, commit.due
        self.is_over, self.outage, self.turn = commit.result is not None, None, None
        if isinstance(given, Opened | Checkpoint):
            self.game = given.game
            if (commit.hand or 0) > HANDS_IN_A_MILESTONE * (len(self.milestones) + 1):
                self.milestones.append(page)
        elif isinstance(given, Answered):
            self.receipts = [receipt for receipt in self.receipts if receipt.n != given.request]

    def note_outage(self, outage: Outage, now: int) -> None:
        if self.due is None:
            self.ahead_ms = max(0, self.at - now)
            return
        # The match's time stands still, and so uses up any lead that it had on the wall clock.
        lost_ms, self.ahead_ms = (
            max(0, outage.lost_ms - self.ahead_ms),
            max(0, self.ahead_ms - outage.lost_ms, self.at - now),
        )
        if lost_ms or outage.length_ms or outage.restored:
            before = self.outage or Outage(lost_ms=0)
            self.outage = Outage(
                lost_ms=before.lost_ms + lost_ms,
                length_ms=max(before.length_ms, outage.length_ms),
                restored=before.restored or outage.restored,
            )

    def time_left(self, now: int) -> int | None:
        """Until its next deadline, with outages given back."""
        if self.due is None:
            return None
        return self.due + (self.outage.lost_ms if self.outage else 0) - now - self.ahead_ms

    def is_due_soon(self, now: int) -> bool:
        left_ms = self.time_left(now)
        return left_ms is not None and left_ms <= FAR_MS

    def needs_loading(self, now: int, max_outage: int) -> bool:
        """Whether something is due soon, or an outage may have ended it."""
        if self.is_over or self.due is None:
            return bool(self.receipts) and not self.is_over
        outage = self.outage
        may_have_ended = outage and (
            outage.restored or max(max_outage + 1, self.due - self.at) <= outage.length_ms
        )
        return self.is_due_soon(now) or bool(may_have_ended or self.receipts)

    def present_turn(self) -> PresentTurn | None:
        """With the deadline by the wall clock, and outages given back."""
        if not self.turn or self.turn.deadline is None:
            return self.turn
        deadline = self.turn.deadline + (self.outage.lost_ms if self.outage else 0) - self.ahead_ms
        return PresentTurn(to_act=self.turn.to_act, deadline=deadline)


@dataclass(eq=False)
class Sleepers(PackedMap[tuple[int, MatchSummary]]):
    """Each summary follows the number of the partition's outages that it has taken up."""

    codec = TypeAdapter(tuple[int, MatchSummary])
    most_recent = 0

    recent: dict[str, tuple[int, MatchSummary]] = field(default_factory=dict)


class PartitionIndex(Versioned):
    model_config = ConfigDict(frozen=False)

    live: dict[str, MatchSummary] = {}  # noqa: RUF012 - pydantic copies it
    """Matches until the wallet has paid them, and rooms for ever. Those in `asleep` are not here."""
    asleep: Sleepers = Field(default_factory=Sleepers)
    """The matches that wait long for a move."""
    outages: list[tuple[Outage, int]] = []  # noqa: RUF012
    """Those that a match has slept through, each with the time at which it was noted."""
    unbooked: Unbooked = Unbooked()
    played: dict[str, int] = {}  # noqa: RUF012
    """By key, the page with a player's latest hand in a room."""
    kicks: dict[str, str] = {}  # noqa: RUF012
    settled: dict[str, tuple[int, int]] = {}  # noqa: RUF012
    """The matches that were paid last, each with the ledger batch that paid it and its last page."""
    forgotten: int = 0
    """The last batch that paid a match which is no longer in `settled`."""

    def restore(self, saved: bytes) -> None:
        for name, value in PartitionIndex.decode(saved):
            setattr(self, name, value)

    def fold(self, page: Page) -> None:
        for record in page.records():
            key = record.key
            if key.startswith(MATCH_KEY):
                match = key.removeprefix(MATCH_KEY)
                summary = self.wake(match) or self.live.setdefault(match, MatchSummary())
                summary.note_commit(Commit.decode(record.data), page.n)
                if (summary.due or 0) - summary.at > FAR_MS and not is_room(match):
                    self.put_to_sleep(match)
            elif key == OUTAGE_KEY:
                self.note_outage(Outage.decode(record.data), page.at)
            elif key.startswith(PLAYED_KEY):
                self.played[key] = page.n
            elif key.startswith(KICK_KEY):
                self.kicks[key] = KickNote.decode(record.data).message
            else:
                for receipt in self.unbooked.fold(record):
                    self.note_receipt(receipt)

    def note_outage(self, outage: Outage, now: int) -> None:
        for summary in self.live.values():
            summary.note_outage(outage, now)
        if self.asleep:
            self.outages.append((outage, now))

    def summary(self, match: str) -> MatchSummary | None:
        """Only to be read, since a match that is asleep stays so."""
        if summary := self.live.get(match):
            return summary
        return self._brought_up_to_date(*sleeper) if (sleeper := self.asleep.get(match)) else None

    def sleepers(self) -> Iterator[tuple[str, MatchSummary]]:
        return ((match, self._brought_up_to_date(*each)) for match, each in self.asleep.newest_first())

    def put_to_sleep(self, match: str) -> None:
        self.asleep[match] = len(self.outages), self.live.pop(match)

    def wake(self, match: str) -> MatchSummary | None:
        if (summary := self.summary(match)) and match not in self.live:
            self.live[match] = summary
            del self.asleep[match]
        return summary

    def _brought_up_to_date(self, outages_taken: int, summary: MatchSummary) -> MatchSummary:
        summary = replace(summary)
        for outage, now in self.outages[outages_taken:]:
            summary.note_outage(outage, now)
        return summary

    def note_receipt(self, receipt: Receipt) -> None:
        self.wake(receipt.match)
        if not receipt.ends_match:
            if summary := self.live.get(receipt.match):
                summary.receipts.append(receipt)
            return
        summary = self.live.pop(receipt.match, None)  # a repair may have left it with no log
        self.settled[receipt.match] = receipt.batch, summary.page if summary else 0
        if len(self.settled) > SETTLED_KEPT:
            self.forgotten, _ = self.settled.pop(next(iter(self.settled)))

    def is_new(self, match: str, open_in_batch: int) -> bool:
        """Whether a match whose escrow was open in that batch is sure to have no log."""
        is_known = match in self.live or match in self.asleep or match in self.settled
        return not is_known and open_in_batch >= self.forgotten
