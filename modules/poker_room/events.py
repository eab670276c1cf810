"""What happens in a room besides its hands. Seats change hands, so these name their player."""

from dataclasses import dataclass

from stakehall.engine import since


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
class HouseGave:
    """The stack that follows is a free one."""

    seat: int
    player: str
    chips: int


@dataclass(frozen=True)
class HouseTookBack:
    """From the stack that has just left."""

    seat: int
    player: str
    chips: int


@dataclass(frozen=True)
class RebuyRefused:
    seat: int
    player: str
    reason: str
    """wallet_empty, chips_elsewhere or free_rebuys_used."""


@dataclass(frozen=True)
class SeatClaimed:
    """The player has their chips, and gets this bot's seat when its hand is over."""

    seat: int
    player: str


@dataclass(frozen=True)
class ClaimDropped:
    seat: int
    player: str
    reason: str
    """stood, removed or room_closed."""


@dataclass(frozen=True)
class Leaving:
    """They hold their seat until this hand is over."""

    seat: int
    player: str
    reason: str = since(2)
    """As in `Left`."""


@dataclass(frozen=True)
class Left:
    seat: int
    player: str
    stack: int
    reason: str
    """stood, away_too_long, gone_too_long, no_chips, stack_lost, made_way, beaten, removed or room_closed."""


@dataclass(frozen=True)
class WentAway:
    seat: int
    player: str


@dataclass(frozen=True)
class CameBack:
    seat: int
    player: str


@dataclass(frozen=True)
class GraceBegun:
    """The player's last socket has closed. Only the log holds it."""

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
class RaiseLapsed:
    """The player who raised the blinds is not in this hand, so they are back at these."""

    small_blind: int
    big_blind: int


@dataclass(frozen=True)
class HandVoided:
    number: int
    reason: str
