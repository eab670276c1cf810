"""What happens in a shedding game. Every `count` is of cards that really moved."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dealt:
    dealer: int
    count: int


@dataclass(frozen=True)
class Received:
    """For that seat alone: the cards behind the event before this one."""

    seat: int
    cards: list[str]


@dataclass(frozen=True)
class TurnedUp:
    card: str


@dataclass(frozen=True)
class Played:
    seat: int
    cards: list[str]


@dataclass(frozen=True)
class Named:
    seat: int
    colour: str


@dataclass(frozen=True)
class Skipped:
    seat: int


@dataclass(frozen=True)
class Reversed:
    direction: int


@dataclass(frozen=True)
class Drew:
    seat: int
    count: int


@dataclass(frozen=True)
class Passed:
    seat: int


@dataclass(frozen=True)
class Penalised:
    seat: int
    count: int


@dataclass(frozen=True)
class Reshuffled:
    count: int


@dataclass(frozen=True)
class OneCardLeft:
    seat: int


@dataclass(frozen=True)
class Revealed:
    hands: list[list[str]]
