"""Everybody throws a hidden die, and may throw it once more. The highest face scores a point."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Duration, Game, Rules, Whole


class DiceRules(Rules):
    """The keys of config.yml."""

    host_choices = {"rounds": (1, 3, 5)}  # a host may set this key, and these are the presets

    players: Annotated[Whole, Field(ge=2, le=4)]
    rounds: Annotated[Whole, Field(ge=1, le=15)]
    turn_time: Duration
    round_pause: Duration


# Events. Each has a line in lang/en.yml, under its name in snake case.


@dataclass(frozen=True)
class RoundBegan:
    round: int


@dataclass(frozen=True)
class Peeked:
    seat: int
    face: int


@dataclass(frozen=True)
class Chose:
    seat: int
    choice: str


@dataclass(frozen=True)
class Shown:
    faces: list[int]


@dataclass(frozen=True)
class View:
    """What one seat sees. The game's JSON Schema is made from these types."""

    round: int
    rounds: int
    faces: list[int | None]
    """By seat. None is a die that the viewer may not see."""
    points: list[int]
    best: list[int]
    """The seats that scored in this round, once the dice are shown."""


class HighestDie(Game[DiceRules]):
    latest_version = 1  # raise it when a change would alter a stored match
    event_types = (RoundBegan, Peeked, Chose, Shown)
    keeps_seed = False  # no secret outlasts the match, so players can check the dice from its seed

    def start(self) -> None:
        self.round = 0
        self.points = [0] * self.seats
        self.begin_round()

    def begin_round(self) -> None:
        self.round += 1
        self.best: list[int] = []
        self.faces = [0] * self.seats
        self.emit(RoundBegan(self.round))
        for seat in range(self.seats):
            self.throw(seat)
        self.ask(self.seats_in, self.rules.turn_time)

    def throw(self, seat: int) -> None:
        # Each seat has its own stream, so a rival's choice never changes its dice.
        self.faces[seat] = self.random_for(seat).between(1, 6)
        self.emit(Peeked(seat, self.faces[seat]), to=[seat])

    def legal(self, seat: int) -> list[str]:
        return ["keep", "throw"]

    def automatic(self, seat: int) -> str:
        return "keep"

    def play(self, seat: int, move: str) -> None:
        self.excuse(seat)
        self.emit(Chose(seat, move))
        if move == "throw":
            self.throw(seat)
        if not self.to_act:
            self.show()

    def show(self) -> None:
        highest = max(self.faces[seat] for seat in self.seats_in)
        self.best = [seat for seat in self.seats_in if self.faces[seat] == highest]
        for seat in self.best:
            self.points[seat] += 1
        self.emit(Shown(self.faces))
        if self.round == self.rules.rounds:
            self.finish_on_score(self.points, "points")
        else:
            self.pause(self.rules.round_pause, self.begin_round)

    def view(self, seat: int | None) -> View:
        faces = [face if self.best or owner == seat else None for owner, face in enumerate(self.faces)]
        return View(self.round, self.rules.rounds, faces, self.points, self.best)

    def bound_ms(self) -> int:
        return self.rules.rounds * (self.rules.turn_time + self.rules.round_pause)
