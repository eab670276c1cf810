"""The projection's tables. Every number is whole, so that a row reads back exactly as it was written."""

from dataclasses import dataclass
from typing import ClassVar, Literal

VERSION = 5
"""Raise it with any change to the tables or to how they are filled. A file of another version is rebuilt."""

SCHEMA = """
CREATE TABLE progress (journal TEXT PRIMARY KEY, n INT, hash TEXT) WITHOUT ROWID;
CREATE TABLE pages (name TEXT PRIMARY KEY, page INT) WITHOUT ROWID;
CREATE TABLE wallets (player TEXT PRIMARY KEY, balance INT, lines INT) WITHOUT ROWID;
CREATE TABLE lines (
    player TEXT, n INT, at INT, kind TEXT, chips INT, balance INT, match TEXT, game TEXT, reason TEXT,
    outcome TEXT, note TEXT,
    PRIMARY KEY (player, n)
) WITHOUT ROWID;
CREATE TABLE matches (
    match TEXT PRIMARY KEY, game TEXT, stake INT, started_at INT, ended_at INT,
    players TEXT, winners TEXT, reason TEXT, reversed INT, rated INT, private INT
) WITHOUT ROWID;
CREATE TABLE seats (
    player TEXT, seq INT, match TEXT, game TEXT, outcome TEXT, net INT, rating_change INT,
    PRIMARY KEY (player, seq)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (player, game, seq);
CREATE TABLE scores (
    player TEXT, game TEXT, wins INT, losses INT, draws INT, net INT,
    rated INT, rated_wins INT, rated_losses INT, rated_net INT, rating INT, mu INT, sigma INT,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX leaders ON scores (game, rating DESC, player) WHERE rated > 0;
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
    lines: int = 0


@dataclass
class LineRow(Row):
    table, key = "lines", ("player", "n")

    player: str
    n: int
    at: int
    kind: str
    chips: int
    balance: int
    match: str | None
    game: str | None
    reason: str | None
    outcome: str | None
    note: str | None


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
    """Parted by spaces, like `winners`."""
    winners: str = ""
    reason: str = ""
    reversed: int = 0
    rated: int = 0
    private: int = 0


Outcome = Literal["won", "lost", "drawn", "called_off"]


@dataclass
class SeatRow(Row):
    table, key = "seats", ("player", "seq")

    player: str
    seq: int
    """Of the request that ended the match, which orders a player's matches."""
    match: str
    game: str
    outcome: Outcome
    net: int
    rating_change: int | None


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
