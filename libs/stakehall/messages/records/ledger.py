"""The ledger: what the wallet did about each request."""

from dataclasses import dataclass, field
from typing import Any

from stakehall.messages.base import Message, Record
from stakehall.messages.records.pools import POOL_SUBJECT, TournamentTag
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.records.stakes import MATCH_SUBJECT, MatchProposed, Request

BATCH_KEY = "ledger"
"""In the ledger's journal, a batch follows the requests that it books. Their keys are their subjects."""

HOUSE = "hall:house"
"""Where chips come from, and the only account that may go below zero."""
FEES = "hall:fees"

OVERDUE_MS = 60_000
"""An escrow is overdue once its match has been owed a step, or a payout, for this long."""

Posting = tuple[str, int]
"""An account, and the chips added to it."""


def hold(match: str, player: str) -> str:
    """The account for what one player has at stake in one match. A match's holds are its escrow."""
    return f"{match}/{player}"


class Entry(Message):
    """One request and its transaction, whose postings sum to zero."""

    seq: int
    """The request's place among all that the wallet has booked, from 1."""
    subject: str
    hash: str
    """Of the request's stored bytes."""
    n: int = 0
    at: int = 0
    request: Request | None = None
    """None, like `n` and `at` 0, for one that could not be read."""
    postings: tuple[Posting, ...] = ()
    declined: str | None = None
    short: tuple[str, ...] | None = None
    """Who lacked the chips, if that is why."""
    covered: tuple[Posting, ...] | None = None
    """Who no longer had what a reversal takes back, and how much the house put in for each."""

    @property
    def match(self) -> str | None:
        return self.subject.removeprefix(MATCH_SUBJECT) if self.subject.startswith(MATCH_SUBJECT) else None

    @property
    def tournament(self) -> str | None:
        """The one whose pool it is about."""
        return self.subject.removeprefix(POOL_SUBJECT) if self.subject.startswith(POOL_SUBJECT) else None

    @property
    def named_tournament(self) -> str | None:
        """The one whose pool it is about, or whose match it proposes."""
        tag = self.request.tournament if isinstance(self.request, MatchProposed) else None
        return tag.id if tag else self.tournament


class Batch(Record):
    cursor: int
    """Every request up to this `seq` is in this batch or an earlier one."""
    entries: tuple[Entry, ...]


@dataclass
class Escrow:
    """An open one: a match in play, or a room."""

    game: str
    table: str
    stake: int
    fee_bps: int
    opened_at: int
    holds: dict[str, int]
    """Each player's chips, in the order that they came."""
    room: str | None = None
    """A room's name; None for a match."""
    options: dict[str, Any] = field(default_factory=dict)
    """The host's."""
    batch: int = 0
    """The ledger batch that holds a match's stakes. Only the wallet fills it in."""
    privacy: Privacy | None = None
    tournament: TournamentTag | None = None
    pledges: dict[str, str] | None = None
