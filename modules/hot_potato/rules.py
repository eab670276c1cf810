"""Hot Potato: pass the bomb on before its secret fuse ends."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from stakehall.config import STORED
from stakehall.engine import Duration, Game, Rules, Whole

SLOWEST_TICK_MS = 1000
FASTEST_TICK_MS = 150
QUICKEN_EVERY_MS = 30


class PotatoRules(Rules):
    players: Annotated[Whole, Field(ge=2, le=8)]
    min_fuse: Duration
    max_fuse: Duration
    hold_limit: Duration
    catch_time: Duration
    max_head_start: Duration
    round_pause: Duration

    @model_validator(mode="after")
    def _fuses_in_order(self) -> Self:
        if self.max_fuse < self.min_fuse:
            raise ValueError("max_fuse: is below min_fuse; write a time at least as long")
        return self

    @model_validator(mode="after")
    def _catch_before_the_blast(self, info: ValidationInfo) -> Self:
        if self.catch_time >= self.max_fuse and info.context != STORED:
            raise ValueError("catch_time: outlasts every fuse; write a time below max_fuse")
        return self


@dataclass(frozen=True)
class Lit:
    holder: int


@dataclass(frozen=True)
class Thrown:
    seat: int
    target: int


@dataclass(frozen=True)
class Caught:
    seat: int


@dataclass(frozen=True)
class Exploded:
    seat: int


@dataclass(frozen=True)
class CarriedOff:
    """The holder resigned."""

    seat: int


@dataclass(frozen=True)
class Ticking:
    """As of the last step. From then the gap loses 1 ms in every `quicken_every_ms`, down to the least."""

    lit_at: int
    """In Unix milliseconds, like the deadline, and moved on by any outage."""
    burnt_ms: int
    gap_ms: int
    least_gap_ms: int = FASTEST_TICK_MS
    quicken_every_ms: int = QUICKEN_EVERY_MS


@dataclass(frozen=True)
class View:
    holder: int
    """With no ticking, the seat that held the last bomb."""
    thrower: int | None
    """Who threw it to the holder. It is in the air while nobody is to act."""
    ticking: Ticking | None
    """None unless a bomb is burning."""
    out: list[int]
    blown_up: list[int]
    """Those of `out` that did not resign, earliest first."""


class HotPotato(Game[PotatoRules]):
    event_types = (Lit, Thrown, Caught, Exploded, CarriedOff)
    keeps_seed = False

    def start(self) -> None:
        self.blown_up: list[int] = []
        self.light()

    def light(self) -> None:
        self.holder = self.random.choice(self.seats_in)
        self.set_timer("fuse", self.random.between(self.rules.min_fuse, self.rules.max_fuse), self.explode)
        self.head_start_ms = self.random.between(0, self.rules.max_head_start)
        self.lit_ms = self.now_ms
        self.thrower: int | None = None
        self.emit(Lit(self.holder))
        self.ask(self.holder, self.rules.hold_limit)

    @property
    def burning(self) -> bool:
        return "fuse" in self.clocks.timers

    def legal(self, seat: int) -> list[str]:
        return [f"throw {target}" for target in self.seats_in if target != seat]

    def play(self, seat: int, move: str) -> None:
        self.thrower, self.holder = seat, int(move.split()[1])
        self.emit(Thrown(seat, self.holder))
        self.pause(self.rules.catch_time, self.catch)

    def catch(self) -> None:
        self.emit(Caught(self.holder))
        self.ask(self.holder, self.rules.hold_limit)

    def explode(self) -> None:
        self.out.add(self.holder)
        self.blown_up.append(self.holder)
        self.emit(Exploded(self.holder))
        if len(self.seats_in) == 1:
            self.reveals_seed = len(self.blown_up) == len(self.out)  # every fuse was seen to end
            self.finish(self.seats_in, "last_one_in")
        else:
            self.pause(self.rules.round_pause, self.light)

    def go_on_without(self, seat: int) -> None:
        if seat == self.holder:
            self.cancel_timer("fuse")
            self.emit(CarriedOff(seat))
            self.pause(self.rules.round_pause, self.light)

    def view(self, seat: int | None) -> View:
        ticking = self.ticking() if self.burning else None
        return View(self.holder, self.thrower, ticking, sorted(self.out), self.blown_up)

    def ticking(self) -> Ticking:
        burnt_ms = self.now_ms - self.lit_ms
        gap_ms = max(FASTEST_TICK_MS, SLOWEST_TICK_MS - (burnt_ms + self.head_start_ms) // QUICKEN_EVERY_MS)
        return Ticking(self.clocks.origin_ms + self.lit_ms, burnt_ms, gap_ms)

    def bound_ms(self) -> int:
        return (self.seats - 1) * (self.rules.max_fuse + self.rules.round_pause)
