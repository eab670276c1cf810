"""Reflexes: wait in the dark, and be first to click once the targets light."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

from stakehall.engine import Duration, Game, Rules
from stakehall.rules.rounds import Rounds, RoundTied, RoundWon, WinsNeeded

Phase = Literal["dark", "lit", "clicked", "false_start", "missed"]
"""The last three are the ways that a round can end, and last through the pause."""


class ReflexRules(Rules):
    host_choices = {"wins_needed": (1, 3, 5)}

    wins_needed: WinsNeeded
    min_wait: Duration
    max_wait: Duration
    react_time: Duration
    round_pause: Duration

    @model_validator(mode="after")
    def _waits_in_order(self) -> Self:
        if self.max_wait < self.min_wait:
            raise ValueError("max_wait: is below min_wait; write a time at least as long")
        return self


@dataclass(frozen=True)
class Darkened:
    pass


@dataclass(frozen=True)
class Lit:
    pass


@dataclass(frozen=True)
class Clicked:
    seat: int
    reaction_ms: int


@dataclass(frozen=True)
class FalseStart:
    seat: int


@dataclass(frozen=True)
class View:
    wins: list[int]
    wins_needed: int
    phase: Phase
    clicker: int | None
    """Whose click, in time or too soon, ended this round."""
    reactions_ms: list[list[int]]
    """Each seat's winning clicks, oldest first."""


class Reflexes(Game[ReflexRules]):
    event_types = (Darkened, Lit, Clicked, FalseStart, RoundWon, RoundTied)
    keeps_seed = False

    def start(self) -> None:
        self.rounds = Rounds(self, self.rules.wins_needed, self.rules.round_pause, self.darken)
        self.reactions_ms: list[list[int]] = [[], []]
        self.darken()

    def darken(self) -> None:
        self.phase: Phase = "dark"
        self.clicker: int | None = None
        self.emit(Darkened())
        self.ask((0, 1), self.rules.max_wait)
        wait_ms = self.random.between(self.rules.min_wait, self.rules.max_wait)
        self.set_clock(wait_ms, self.light, secret=True)

    def light(self) -> None:
        self.phase = "lit"
        self.lit_ms = self.now_ms
        self.emit(Lit())
        # The turn goes on, so that a click already on its way is not refused as stale.
        self.set_clock(self.rules.react_time, self.miss)

    def miss(self) -> None:
        self.phase = "missed"
        self.rounds.award(None)

    def legal(self, seat: int) -> list[str]:
        return ["click"]

    def play(self, seat: int, move: str) -> None:
        self.clicker = seat
        if self.phase == "dark":
            self.phase = "false_start"
            self.emit(FalseStart(seat))
            self.rounds.award(1 - seat)
        else:
            self.phase = "clicked"
            self.reactions_ms[seat].append(self.now_ms - self.lit_ms)
            self.emit(Clicked(seat, self.reactions_ms[seat][-1]))
            self.rounds.award(seat)

    def view(self, seat: int | None) -> View:
        return View(self.rounds.wins, self.rounds.needed, self.phase, self.clicker, self.reactions_ms)

    def bound_ms(self) -> int:
        rules = self.rules
        return (2 * rules.wins_needed + 10) * (rules.max_wait + rules.react_time + rules.round_pause)
