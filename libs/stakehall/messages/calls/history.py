"""What the history service is asked."""

from typing import Generic, Literal

from pydantic import Field

from stakehall.messages.base import A, Call, Message
from stakehall.messages.naming import BotAccounts, IsBotAccount
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import TournamentTag
from stakehall.messages.records.stakes import MatchProposed
from stakehall.messages.snapshots import SPECTATOR

FIRST_RATING = 1000

_NEXT = "Send it as `before` for the next page; null on the last."

STATEMENTS, SCORES = "history.statements", "history.scores"
"""The addresses of history's two parts."""


class StatementsCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return STATEMENTS


class ScoresCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return SCORES


class PastMatch(Message):
    match: str
    game: str
    stake: int
    started_at: int
    ended_at: int
    players: list[str]
    bot_accounts: BotAccounts = ()
    winners: list[int]
    places: list[int] = Field([], description="By seat, 1 being the best. Empty if it was called off.")
    reason: str
    outcome: Literal["won", "lost", "drawn", "called_off"]
    net: int = Field(description="The chips that this player gained by it.")
    rating_change: int | None = Field(description="Null for an unrated or reversed match.")
    reversed: bool = Field(description="An admin has undone it, so it counts for nothing.")
    private: bool = False
    tournament: TournamentTag | None = None


class PastMatches(Message):
    matches: list[PastMatch]
    next: int | None = Field(description=_NEXT)


class AskMatches(ScoresCall[PastMatches]):
    player: str
    viewer: str = SPECTATOR
    game: str | None
    before: int | None
    limit: int


class NamedTournament(Message):
    id: str
    name: str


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
    tournament: NamedTournament | None = Field(None, description="For an entry, its return or a prize.")


class Statement(Message):
    lines: list[Line]
    next: int | None = Field(description=_NEXT)


class AskStatement(StatementsCall[Statement]):
    player: str
    before: int | None
    limit: int


class Score(Message):
    """How one player has done at one game or at all of them, ever or in a period."""

    player: str
    bot: IsBotAccount = False
    game: str | None = Field(description="Null on the board of all games.")
    wins: int
    losses: int
    draws: int
    net: int
    rating: int | None = Field(description="The present one, whatever the period. Null for all games.")
    points: float = Field(
        0, description="From rated matches: 1 for a win and 0.5 for a draw, less for repeats."
    )
    rated: int = Field(description="How many of the matches were rated.")
    rated_wins: int = Field(description="Of those matches. The rest that were not lost were drawn.")
    rated_losses: int
    rated_net: int
    provisional: bool = Field(description="The rating does not rest on enough matches yet.")
    rank: int | None = Field(
        description="Those who are level share one. Null before the first rated match, and during a ban."
    )


class Scores(Message):
    scores: list[Score]


class AskScores(ScoresCall[Scores]):
    player: str
    banned: tuple[str, ...] = ()
    """Players who take no rank."""


class AskLeaders(ScoresCall[Scores]):
    game: str | None
    """None for all games together."""
    limit: int
    banned: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None
    """The first moment that is left out."""
    bots: bool = False
    """The board of bot accounts, in place of the people's."""
    player: str | None = None
    """Listed even if their rank is past `limit`."""


class Rating(Message):
    rating: int


class AskRating(ScoresCall[Rating]):
    """Answered at once, so it may lack a match that has only just ended."""

    player: str
    game: str


class EndedMatch(Message):
    proposal: MatchProposed
    settlement: Entry


class FindEndedMatch(StatementsCall[EndedMatch]):
    """History is the index of the past: no other service remembers a match for long once it is paid.

    Refused as `match_in_play` before then.
    """

    match: str


class LogPage(Message):
    page: int
    """Of its partition's journal, with its last commit; 0 if a repair could not save its log."""


class FindMatchLog(StatementsCall[LogPage]):
    """Refused as FindEndedMatch is. It reads only the index, and no page of the ledger."""

    match: str


class SettledHand(Message):
    settlement: Entry
    lent: dict[str, int]
    """What each player lost in it of the house's free stacks."""


class FindHand(StatementsCall[SettledHand]):
    """Finds a room's hand in which one person won chips from another."""

    match: str
    hand: int


class Prizes(Message):
    gains: dict[str, int]
    """Each entrant's prize less their entry."""
    reversal: Entry | None


class FindPrizes(StatementsCall[Prizes]):
    tournament: str


class TablePage(Message):
    page: int


class FindTablePage(StatementsCall[TablePage]):
    """Finds the page with a table's last record, in the journal of the table's shard."""

    table: str
    through: int
    """History first reads that journal up to this page."""
