"""The tournaments' journal: for each tournament, a log of changes under one key."""

from typing import Annotated, Literal

from pydantic import Field

from stakehall.engine import Json
from stakehall.messages.base import Message, Versioned
from stakehall.messages.records.stakes import MatchEnded
from stakehall.messages.refusals import Refusal

TOURNAMENT_KEY = "tournament."
"""With the tournament's id. Each record names the page of the one before it."""

FormatName = Literal["swiss", "round_robin", "knockout"]
TournamentStage = Literal["open", "playing", "ended", "called_off"]
CallOffCause = Literal["organiser", "admin", "too_few_players", "expired", "abandoned", "failed"]
"""`abandoned`: no match was played to a result.

`failed`: the game is gone, pairing raised an error, or part of the log was lost to damage.
"""
WithdrawalCause = Literal["left", "no_show", "removed"]
"""`removed` is a ban or an erasure."""


class TournamentTerms(Message):
    """All that a tournament is played by. No later setting changes it."""

    id: str
    name: str
    game: str
    format: FormatName
    organiser: str
    entry: int
    fee_bps: int
    prizes: tuple[int, ...]
    """Percentages of the pool, by place."""
    rounds: int | None = None
    """For a Swiss, if the organiser chose it."""
    seats: int
    options: Json
    round_pause_ms: int
    starts_at: int | None = None
    invited: tuple[str, ...] = ()
    key: str | None = None
    """The secret in a private tournament's link. Its matches share it."""


class Announced(Message):
    type: Literal["announced"] = "announced"
    terms: TournamentTerms


class EntryAsked(Message):
    """With an entry to pay, the wallet's answer leads to `entered` or `entry_declined`."""

    type: Literal["entry_asked"] = "entry_asked"
    player: str
    rating: int | None = None
    """Their rating in the game at that time. It decides the seeding."""
    pledge: str | None = None


class Entered(Message):
    type: Literal["entered"] = "entered"
    player: str


class EntryDeclined(Message):
    type: Literal["entry_declined"] = "entry_declined"
    player: str


class Left(Message):
    """Before the start. The entry goes back."""

    type: Literal["left"] = "left"
    player: str


class InvitationDeclined(Message):
    """They may still join, until the start."""

    type: Literal["invitation_declined"] = "invitation_declined"
    player: str


class Started(Message):
    type: Literal["started"] = "started"
    players: tuple[str, ...]
    """By seed: the highest rating first, and then in the order of entry."""
    rounds: int


class RoundPaired(Message):
    type: Literal["round_paired"] = "round_paired"
    round: int
    """From 1."""
    pairings: tuple[tuple[str, ...], ...]
    """One player alone has a bye."""


class MatchAssigned(Message):
    """A pairing of the present round gets its first match, or another. The proposal is in the same page."""

    type: Literal["match_assigned"] = "match_assigned"
    board: int
    """The pairing's place in its round, from 0."""
    match: str


class MatchFinished(Message):
    type: Literal["match_finished"] = "match_finished"
    match: str
    ended: MatchEnded
    """As the ledger has it. If the wallet declined the proposal, a call-off with the reason `declined`."""


class LotDrawn(Message):
    type: Literal["lot_drawn"] = "lot_drawn"
    board: int
    share: str
    """What the pairing's last match gave to the lot."""


class Pledged(Message):
    """An entrant replaces their pledge."""

    type: Literal["pledged"] = "pledged"
    player: str
    pledge: str


class Withdrew(Message):
    """After the start. The player is not paired again, and their entry stays in the pool."""

    type: Literal["withdrew"] = "withdrew"
    player: str
    cause: WithdrawalCause


class FinalPlace(Message):
    player: str
    place: int
    score: float
    prize: int


class Concluded(Message):
    """With an entry, its page also holds the request that pays the pool."""

    type: Literal["ended"] = "ended"
    standings: tuple[FinalPlace, ...]
    fee: int


class Cancelled(Message):
    """Every entry goes back. Matches that are in play are called off, and their ends follow."""

    type: Literal["called_off"] = "called_off"
    cause: CallOffCause
    note: str | None = None
    """The admin's words."""

    @property
    def ledger_note(self) -> str | None:
        """A note is what marks a refund as the admin's in the ledger, so theirs always has one."""
        return self.note or ("no reason given" if self.cause == "admin" else None)


class PayoutUndone(Message):
    """The admin has undone the payout."""

    type: Literal["reversed"] = "reversed"
    reason: str


TournamentChange = Annotated[
    Announced
    | EntryAsked
    | Entered
    | EntryDeclined
    | Left
    | InvitationDeclined
    | Started
    | RoundPaired
    | MatchAssigned
    | MatchFinished
    | LotDrawn
    | Pledged
    | Withdrew
    | Concluded
    | Cancelled
    | PayoutUndone,
    Field(discriminator="type"),
]


class TournamentRecord(Versioned):
    n: int
    """Counts from 1 within its tournament."""
    at: int
    change: TournamentChange


def no_such_tournament() -> Refusal:
    """Also the answer about a private one, so that an outsider cannot tell that it exists."""
    return Refusal("not_found", "there is no such tournament", cause="no_such_tournament")
