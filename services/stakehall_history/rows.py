"""The projection's tables. Every number is whole, so that a row reads back exactly as it was written.

Lines and seats are kept in the ledger's order, and each names the player's one before. So a match adds to the
end of those tables, where an index by player would have it write pages all over the file.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

VERSION = 12
"""Raise it with any change to the tables or to how they are filled. A file of another version is rebuilt."""

SCHEMA = """
CREATE TABLE progress (journal TEXT PRIMARY KEY, n INT, hash TEXT) WITHOUT ROWID;
CREATE TABLE pages (name TEXT PRIMARY KEY, page INT) WITHOUT ROWID;
CREATE TABLE wallets (
    player TEXT PRIMARY KEY, balance INT, last_line INT, last_seat INT, joined_at INT, results INT, erased INT
) WITHOUT ROWID;
CREATE TABLE stacks (match TEXT, player TEXT, chips INT, lent INT, PRIMARY KEY (match, player)) WITHOUT ROWID;
CREATE TABLE lines (
    n INTEGER PRIMARY KEY, player TEXT, back INT, at INT, kind TEXT, chips INT, balance INT, match TEXT,
    game TEXT, reason TEXT, outcome TEXT, note TEXT, tournament TEXT
);
CREATE TABLE matches (
    match TEXT PRIMARY KEY, game TEXT, stake INT, started_at INT, ended_at INT,
    players TEXT, winners TEXT, places TEXT, reason TEXT, reversed INT, rated INT, private INT,
    seq INT, idle INT, all_in TEXT, tournament TEXT
) WITHOUT ROWID;
CREATE INDEX rated_matches ON matches (game, seq) WHERE rated AND seq;
CREATE TABLE seats (
    seq INT, player TEXT, back INT, back_in_game INT, match TEXT, game TEXT, outcome TEXT, net INT,
    rating_change INT, mu INT, sigma INT, weight INT,
    PRIMARY KEY (seq, player)
) WITHOUT ROWID;
CREATE TABLE scores (
    player TEXT, game TEXT, wins INT, losses INT, draws INT, net INT,
    rated INT, rated_wins INT, rated_losses INT, rated_net INT, rating INT, mu INT, sigma INT,
    weight INT, recent TEXT, through INT, played INT, erased INT, bot INT, points INT, last_seat INT,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX leaders ON scores (game, bot, rating DESC, player, rated, erased) WHERE rated > 0 AND NOT erased;
CREATE TABLE results (
    player TEXT, at INT, seq INT, match TEXT, hand INT, game TEXT, bot INT, net INT, rated INT,
    private INT, won INT, lost INT, drawn INT, points INT,
    PRIMARY KEY (player, at, seq)
) WITHOUT ROWID;
CREATE INDEX rated_results ON results (bot, at, game, points, lost, private)
    WHERE points IS NOT NULL AND NOT private;
CREATE TABLE reratings (game TEXT PRIMARY KEY, seq INT) WITHOUT ROWID;
CREATE TABLE transfers (
    seq INT, loser TEXT, winner TEXT, at INT, match TEXT, hand INT, game TEXT, chips INT, lent INT,
    new INT, quick INT, all_in INT,
    PRIMARY KEY (seq, loser, winner)
) WITHOUT ROWID;
CREATE TABLE reversals (match TEXT, hand INT, seq INT, PRIMARY KEY (match, hand)) WITHOUT ROWID;
"""


@dataclass
class Row:
    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]


@dataclass
class Progress(Row):
    """The last page of a journal that has been folded in."""

    table, key = "progress", ("journal",)

    journal: str
    n: int = 0
    hash: str = ""


@dataclass
class PageRow(Row):
    """Where in a journal something from the past is. index.py gives the keys."""

    table, key = "pages", ("name",)

    name: str
    page: int


@dataclass
class WalletRow(Row):
    table, key = "wallets", ("player",)

    player: str
    balance: int = 0
    last_line: int = 0
    last_seat: int = 0
    joined_at: int | None = None
    """When the first chips were granted. A guest has had none."""
    results: int = 0
    """How many matches and hands the player has won from another person or lost to one."""
    erased: int = 0


@dataclass
class StackRow(Row):
    """A player's chips in a room."""

    table, key = "stacks", ("match", "player")

    match: str
    player: str
    chips: int = 0
    lent: int = 0
    """The free stacks that the house has given in this sitting."""


@dataclass
class LineRow(Row):
    table, key = "lines", ("n",)

    n: int
    """From its entry's `seq`, and its place among that one's lines."""
    player: str
    back: int
    at: int
    kind: str
    chips: int
    balance: int
    match: str | None
    game: str | None
    reason: str | None
    outcome: str | None
    note: str | None
    tournament: str | None = None
    """As JSON."""


@dataclass
class MatchRow(Row):
    """A room has one too, which never ends."""

    table, key = "matches", ("match",)

    match: str
    game: str
    stake: int
    started_at: int
    ended_at: int | None = None
    players: str = ""
    """Parted by spaces, like `winners` and `places`."""
    winners: str = ""
    places: str = ""
    reason: str = ""
    reversed: int = 0
    rated: int = 0
    private: int = 0
    seq: int = 0
    """Of the request that ended it. 0 while it is in play, or if it was called off."""
    idle: int = 0
    """Whether somebody never moved."""
    all_in: str = ""
    """The players who staked nearly all that they had."""
    tournament: str | None = None
    """As JSON."""

    @property
    def winning_seats(self) -> list[int]:
        return [int(seat) for seat in self.winners.split()]

    @property
    def seat_places(self) -> list[int]:
        return [int(place) for place in self.places.split()]


Outcome = Literal["won", "lost", "drawn", "called_off"]


@dataclass
class SeatRow(Row):
    table, key = "seats", ("seq", "player")

    seq: int
    """Of the request that ended the match, which orders a player's matches."""
    player: str
    back: int
    back_in_game: int
    match: str
    game: str
    outcome: Outcome
    net: int
    rating_change: int | None = None
    mu: int = 0
    """This, `sigma` and `weight` are the score's before a rated match, so a re-rating can start here."""
    sigma: int = 0
    weight: int = 0


@dataclass
class ScoreRow(Row):
    table, key = "scores", ("player", "game")

    player: str
    game: str
    rating: int
    mu: int
    sigma: int
    wins: int = 0
    losses: int = 0
    draws: int = 0
    net: int = 0
    rated: int = 0
    rated_wins: int = 0
    rated_losses: int = 0
    rated_net: int = 0
    weight: int = 0
    """What the rated matches count for together, in thousandths of a match."""
    recent: str = ""
    """The last day's rated matches, newest first. Each is a line: its time, and then the other players."""
    through: int = 0
    """The `seq` of the last match that has been rated."""
    played: int = 0
    """Matches that have not been reversed, hands, and tournaments that paid prizes."""
    erased: int = 0
    bot: int = 0
    """Whether the player is a bot account."""
    points: int = 0
    """The sum of the player's results' points."""
    last_seat: int = 0


@dataclass
class ResultRow(Row):
    """What a match, a hand or a tournament's payout gave one player. A period's board adds these up."""

    table, key = "results", ("player", "at", "seq")

    player: str
    at: int
    seq: int
    match: str
    """With `hand`, its key among the reversals. A tournament's is the subject of its pool."""
    hand: int
    game: str
    bot: int
    net: int
    rated: int = 0
    """Whether `net` counts in `rated_net`."""
    private: int = 0
    """Such a result is in no period, since a short one would show the match itself."""
    won: int = 0
    lost: int = 0
    drawn: int = 0
    points: int | None = None
    """In thousandths. None for all but a rated match that has not been reversed."""


@dataclass
class ReratingRow(Row):
    """After a reversal, a game's matches from `seq` on must be rated again. 0 once they have been."""

    table, key = "reratings", ("game",)

    game: str
    seq: int = 0


@dataclass
class TransferRow(Row):
    """One person's loss to another, in a match, a hand or a tournament. Flags are found among these."""

    table, key = "transfers", ("seq", "loser", "winner")

    seq: int
    loser: str
    winner: str
    at: int
    match: str
    """Or the subject of a tournament's pool."""
    hand: int
    """0 for a match."""
    game: str
    chips: int
    lent: int
    """What the loser lost of the house's free stacks, to all winners together."""
    new: int
    """Whether the loser's account was new."""
    quick: int
    """Whether the loser gave up at the start."""
    all_in: int


@dataclass
class ReversalRow(Row):
    table, key = "reversals", ("match", "hand")

    match: str
    hand: int
    seq: int
