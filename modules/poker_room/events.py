"""What happens in a room besides its hands. Seats change hands, so these name their player."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sat:
    seat: int
    player: str
    stack: int


@dataclass(frozen=True)
class Rebought:
    seat: int
    player: str
    stack: int


@dataclass(frozen=True)
class Leaving:
    """They hold their seat until this hand is over."""

    seat: int
    player: str


@dataclass(frozen=True)
class Left:
    seat: int
    player: str
    stack: int
    reason: str
    """stood, away_too_long, gone_too_long, no_chips, removed or room_closed."""


@dataclass(frozen=True)
class WentAway:
    seat: int
    player: str


@dataclass(frozen=True)
class CameBack:
    seat: int
    player: str


@dataclass(frozen=True)
class Disconnected:
    seat: int
    player: str


@dataclass(frozen=True)
class Reconnected:
    seat: int
    player: str


@dataclass(frozen=True)
class BlindsSet:
    small_blind: int
    big_blind: int


@dataclass(frozen=True)
class HandVoided:
    number: int
    reason: str


@dataclass(frozen=True)
class Recap:
    """One player's hand, for their list."""

    cards: tuple[str, ...]
    board: list[str]
    net: int
    folded: bool
