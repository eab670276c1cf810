"""What the history service is asked."""

from typing import Generic, Literal

from pydantic import Field

from stakehall.messages.base import A, Call, Message
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import MatchProposed
from stakehall.messages.snapshots import SPECTATOR

FIRST_RATING = 1000

_NEXT = "Send it as `before` for the next page; null on the last."


class HistoryCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return "history"


class PastMatch(Message):
    match: str
    game: str
    stake: int
    started_at: int
    ended_at: int
    players: list[str]
    winners: list[int]
    reason: str
    outcome: Literal["won", "lost", "drawn", "called_off"]
    net: int = Field(description="The chips that this player gained by it.")
    rating_change: int | None = Field(description="Null for an unrated or reversed match.")
    reversed: bool = Field(description="An admin has undone it, so it counts for nothing.")
    private: bool = False


class PastMatches(Message):
    matches: list[PastMatch]
    next: int | None = Field(description=_NEXT)


class AskMatches(HistoryCall[PastMatches]):
    player: str
    viewer: str = SPECTATOR
    game: str | None
    before: int | None
    limit: int


class Line(Message):
    at: int
    kind: str = Field(description="The type of the wallet request.")
    chips: int = Field(description="Added to the available chips; below zero, taken from them.")
    balance: int = Field(description="The available chips afterwards.")
    match: str | None
    game: str | None
    reason: str | None
    outcome: Literal["won", "lost", "drawn", "called_off"] | None = Field(
        None, description="For `match_ended`. Only `won` is a payout; otherwise the stake has come back."
    )
    note: str | None = Field(None, description="The admin's words, if the admin moved these chips.")


class Statement(Message):
    lines: list[Line]
    next: int | None = Field(description=_NEXT)


class AskStatement(HistoryCall[Statement]):
    player: str
    before: int | None
    limit: int


class Score(Message):
    """How one player has done at one game."""

    player: str
    game: str
    wins: int
    losses: int
    draws: int
    net: int
    rating: int
    rated: int = Field(description="How many matches the rating rests on.")
    rated_wins: int = Field(description="Of those matches. The rest that were not lost were drawn.")
    rated_losses: int
    rated_net: int
    provisional: bool = Field(description="The rating does not rest on enough matches yet.")
    rank: int | None = Field(
        description="Equal ratings share one. Null before the first rated match, and during a ban."
    )


class Scores(Message):
    scores: list[Score]


class AskScores(HistoryCall[Scores]):
    player: str
    banned: tuple[str, ...] = ()
    """Players who take no rank."""


class AskLeaders(HistoryCall[Scores]):
    game: str
    limit: int
    banned: tuple[str, ...] = ()


class Rating(Message):
    rating: int


class AskRating(HistoryCall[Rating]):
    """Answered at once, so it may lack a match that has only just ended."""

    player: str
    game: str


class EndedMatch(Message):
    proposal: MatchProposed
    settlement: Entry
    page: int
    """Of its partition's journal, with its last commit; 0 if a repair could not save its log."""


class FindEndedMatch(HistoryCall[EndedMatch]):
    """History is the index of the past: no other service remembers a match for long once it is paid.

    Refused as `match_in_play` before then.
    """

    match: str


class SettledHand(Message):
    settlement: Entry
    lent: dict[str, int]
    """What each player lost in it of the house's free stacks."""


class FindHand(HistoryCall[SettledHand]):
    """Finds a room's hand in which one person won chips from another."""

    match: str
    hand: int


class TablePage(Message):
    page: int


class FindTablePage(HistoryCall[TablePage]):
    """Finds the page of the lobby's journal with a table's last record."""

    table: str
    through: int
    """History first reads that journal up to this page."""
