"""What happens in Truco, and what a seat sees of it. Side 0 is the even seats, and side 1 the odd."""

from dataclasses import dataclass

from .calls import Bet
from .cards import Played


@dataclass(frozen=True)
class Dealt:
    number: int
    mano: int


@dataclass(frozen=True)
class Received:
    seat: int
    cards: list[str]


@dataclass(frozen=True)
class Called:
    seat: int
    call: str


@dataclass(frozen=True)
class Answered:
    seat: int
    call: str
    """`accept`, `decline` or `deck`."""


@dataclass(frozen=True)
class Counted:
    """A count that beat all those read before it."""

    seat: int
    count: int


@dataclass(frozen=True)
class TrickWon:
    seat: int


@dataclass(frozen=True)
class TrickTied:
    pass


@dataclass(frozen=True)
class Scored:
    seats: list[int]
    points: int
    cause: str
    """`envido`, `flor`, `truco` (declined), `tricks` or `forfeit` (going to the deck)."""


@dataclass(frozen=True)
class View:
    scores: list[int]
    """By side."""
    target: int
    number: int
    """Of the hand, from 1."""
    mano: int
    hand: list[str]
    """The viewer's unplayed cards, in card order."""
    held: list[int]
    """How many cards each seat has left."""
    envido: int | None
    """The viewer's own count."""
    flor: int | None
    """The viewer's own count, with a flor at a table that plays it."""
    tricks: list[list[Played]]
    """The cards of each trick so far, as they fell."""
    takers: list[int | None]
    """The seat that took each finished trick; None for a parda."""
    turn: int
    """Whose card turn it is, even while a call interrupts it."""
    worth: int
    bets: list[Bet]
    """The last is to be answered now. A truco waits under an envido that answered it."""
    said: list[Called | Answered]
    counts: list[Counted]
    scored: list[Scored]
    """Like `said` and `counts`, for this hand so far."""
    winner: int | None
    """The side that took this hand, through the pause that follows it."""
    ranking: tuple[tuple[str, ...], ...]
    """Every card, in groups of equals from the strongest down."""
