"""Battleship: two hidden fleets, and one shot a turn."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from stakehall.engine import Allows, Duration, Game, Rules, Whole, listed
from stakehall.rules.grid import grid

from .fleet import Ship, lay_fleet

Phase = Literal["placement", "battle"]


class BattleshipRules(Rules):
    host_choices = {"size": (9, 10, 11, 12)}

    turn_time: Duration
    placement_time: Duration
    size: Annotated[Whole, Field(ge=9, le=12)]
    fleet: Annotated[tuple[Annotated[Whole, Field(ge=1, le=5)], ...], listed]
    max_shuffles: Annotated[Whole, Field(ge=0, le=200)]

    @model_validator(mode="after")
    def _fleet_fits(self) -> Self:
        needed, room = sum(self.fleet) + len(self.fleet), (self.size + 1) ** 2 // 4
        if not self.fleet:
            raise ValueError("fleet: has no ships; write their lengths, like [5, 4, 3]")
        if needed > room:
            raise ValueError(
                f"fleet: its lengths plus one for each ship make {needed}, "
                f"and size {self.size} has room for {room}; remove a ship or raise size"
            )
        return self


@dataclass(frozen=True)
class Laid:
    seat: int
    ships: list[Ship]


@dataclass(frozen=True)
class Ready:
    seat: int


@dataclass(frozen=True)
class BattleBegan:
    first: int


@dataclass(frozen=True)
class Shot:
    seat: int
    """The one that fired."""
    square: str


@dataclass(frozen=True)
class Missed(Shot):
    pass


@dataclass(frozen=True)
class Hit(Shot):
    pass


@dataclass(frozen=True)
class Sunk(Shot):
    ship: Ship


@dataclass(frozen=True)
class Revealed:
    fleets: list[list[Ship]]


@dataclass
class Waters:
    """What everyone knows of one seat's grid."""

    afloat: list[int]
    """The lengths of its ships that are not yet sunk."""
    ready: bool = False
    misses: list[str] = field(default_factory=list)
    hits: list[str] = field(default_factory=list)
    """Those on sunk ships included."""
    sunk: list[Ship] = field(default_factory=list)


@dataclass(frozen=True)
class View:
    size: int
    phase: Phase
    waters: list[Waters]
    """By the seat whose fleet lies there."""
    fleets: list[list[Ship] | None]
    """The viewer's own, and both once the last ship sinks."""
    shuffles_left: int | None
    """The viewer's own."""
    last: Shot | None


class Battleship(Game[BattleshipRules]):
    event_types = (Laid, Ready, BattleBegan, Missed, Hit, Sunk, Revealed)
    keeps_seed = False
    latest_version = 2
    allows = Allows.CLOCK | Allows.FIRST | Allows.DRAW

    def start(self) -> None:
        self.waters = [Waters(sorted(self.rules.fleet, reverse=True)) for _ in range(2)]
        self.shuffles_left = [self.rules.max_shuffles] * 2
        self.last: Shot | None = None
        self.revealed = False
        self.fleets = [self.lay(seat) for seat in range(2)]
        self.ask((0, 1), self.rules.placement_time)

    @property
    def placing(self) -> bool:
        return not (self.waters[0].ready and self.waters[1].ready)

    def lay(self, seat: int) -> list[Ship]:
        random = self.random_for(seat) if self.version >= 2 else self.random
        ships = lay_fleet(self.rules.size, self.rules.fleet, random)
        self.emit(Laid(seat, ships), to=[seat])
        return ships

    def legal(self, seat: int) -> list[str]:
        if self.placing:
            return ["ready", "shuffle"] if self.shuffles_left[seat] else ["ready"]
        target = self.waters[1 - seat]
        shot = {*target.misses, *target.hits}
        return [square for square in grid(self.rules.size, self.rules.size).names if square not in shot]

    def automatic(self, seat: int) -> str:
        return "ready" if self.placing else super().automatic(seat)

    def play(self, seat: int, move: str) -> None:
        if move == "shuffle":
            self.shuffles_left[seat] -= 1
            self.fleets[seat] = self.lay(seat)
        elif move == "ready":
            self.declare_ready(seat)
        else:
            self.shoot(seat, move)

    def declare_ready(self, seat: int) -> None:
        self.waters[seat].ready = True
        self.excuse(seat)
        self.emit(Ready(seat))
        if not self.placing:
            first = self.draw_first()
            self.emit(BattleBegan(first))
            self.ask(first, self.rules.turn_time)

    def shoot(self, seat: int, square: str) -> None:
        self.last = Shot(seat, square)
        target = self.waters[1 - seat]
        ship = next((ship for ship in self.fleets[1 - seat] if square in ship), None)
        (target.hits if ship else target.misses).append(square)
        if not ship:
            self.emit(Missed(seat, square))
        elif set(ship).issubset(target.hits):
            target.sunk.append(ship)
            target.afloat.remove(len(ship))
            self.emit(Sunk(seat, square, ship))
        else:
            self.emit(Hit(seat, square))

        if target.afloat:
            self.ask(1 - seat, self.rules.turn_time)
        else:
            self.revealed = True
            # The seed would also show any fleet that was shuffled away.
            self.reveals_seed = min(self.shuffles_left) == self.rules.max_shuffles
            self.emit(Revealed(self.fleets))
            self.finish([seat], "fleet_sunk")

    def view(self, seat: int | None) -> View:
        fleets = [
            ships if self.revealed or owner == seat else None for owner, ships in enumerate(self.fleets)
        ]
        shuffles_left = None if seat is None else self.shuffles_left[seat]
        phase: Phase = "placement" if self.placing else "battle"
        return View(self.rules.size, phase, self.waters, fleets, shuffles_left, self.last)

    def bound_ms(self) -> int:
        return self.rules.placement_time + (2 * self.rules.size**2 - 1) * self.rules.turn_time
