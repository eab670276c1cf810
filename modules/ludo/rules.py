"""Ludo: race four tokens round the ring and home."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole

from .track import HOME, SAFE, STARTS, YARD, advance, exposed_square


class LudoRules(Rules):
    players: Annotated[Whole, Field(ge=2, le=4)]
    turn_time: Duration


@dataclass(frozen=True)
class Rolled:
    seat: int
    die: int


@dataclass(frozen=True)
class Stuck:
    seat: int


@dataclass(frozen=True)
class Entered:
    seat: int
    token: int


@dataclass(frozen=True)
class Moved:
    seat: int
    token: int
    steps: int
    progress: int


@dataclass(frozen=True)
class Captured:
    seat: int
    rival: int
    token: int
    """The rival's."""


@dataclass(frozen=True)
class Arrived:
    seat: int
    token: int


@dataclass(frozen=True)
class Option:
    tokens: list[int]
    """Those that stand together. The first is the one that moves, and names the move."""
    progress: int
    """Where it would end."""
    captures: list[tuple[int, int]]
    """The seat and number of each token that it would send back."""


@dataclass(frozen=True)
class View:
    starts: tuple[int, ...]
    """Each seat's first square on the ring of 52."""
    safe: tuple[int, ...]
    tokens: list[list[int]]
    """Progress: -1 in the yard, 0-50 on the ring, 51-55 in the lane, 56 home. A resigned seat has none."""
    roll: Rolled | None
    """The latest."""
    options: list[Option]
    """Empty unless the seat to act has rolled and must choose."""
    last: tuple[int, int] | None
    """The seat and number of the token that moved last."""


class Ludo(Game[LudoRules]):
    event_types = (Rolled, Stuck, Entered, Moved, Captured, Arrived)
    latest_version = 2
    allows = Allows.CLOCK | Allows.FIRST
    starts_undealt = True
    reveals_seed = True

    def start(self) -> None:
        self.starts = STARTS[self.seats]
        self.tokens = [[YARD] * 4 for _ in range(self.seats)]
        self.roll: Rolled | None = None
        self.last: tuple[int, int] | None = None
        self.options: list[Option] = []
        self.ask(self.draw_first(), self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return [f"move {option.tokens[0]}" for option in self.options] or ["roll"]

    def automatic(self, seat: int) -> str:
        if not self.options:
            return "roll"
        return f"move {max(self.options, key=lambda option: option.progress).tokens[0]}"

    def play(self, seat: int, move: str) -> None:
        if self.roll and self.options:
            self.spend(self.roll, self.options[self.legal(seat).index(move)])
            return
        random = self.random_for(seat) if self.version >= 2 else self.random
        self.roll = Rolled(seat, *random.dice(1))
        self.emit(self.roll)
        self.options = self.options_for(self.roll)
        if len(self.options) > 1:
            self.ask(seat, self.rules.turn_time)
        else:
            self.spend(self.roll, self.options[0] if self.options else None)

    def spend(self, roll: Rolled, option: Option | None) -> None:
        seat, self.options = roll.seat, []
        if option:
            self.move_token(seat, option)
        else:
            self.emit(Stuck(seat))
        if min(self.tokens[seat]) == HOME:
            self.finish([seat], "all_home")
        else:
            self.ask(seat if roll.die == 6 else self.after(seat), self.rules.turn_time)

    def options_for(self, roll: Rolled) -> list[Option]:
        movable: dict[int, list[int]] = {}
        for token, progress in enumerate(self.tokens[roll.seat]):
            if (end := advance(progress, roll.die)) is not None:
                movable.setdefault(end, []).append(token)
        return [Option(tokens, end, self.captures(roll.seat, end)) for end, tokens in movable.items()]

    def captures(self, seat: int, end: int) -> list[tuple[int, int]]:
        if (square := exposed_square(self.starts[seat], end)) is None:
            return []
        return [
            (rival, token)
            for rival, tokens in enumerate(self.tokens)
            if rival != seat
            for token, progress in enumerate(tokens)
            if exposed_square(self.starts[rival], progress) == square
        ]

    def move_token(self, seat: int, option: Option) -> None:
        token, end = option.tokens[0], option.progress
        origin, self.tokens[seat][token] = self.tokens[seat][token], end
        self.last = seat, token
        self.emit(Entered(seat, token) if origin == YARD else Moved(seat, token, end - origin, end))
        for rival, captured in option.captures:
            self.tokens[rival][captured] = YARD
            self.emit(Captured(seat, rival, captured))
        if end == HOME:
            self.emit(Arrived(seat, token))

    def resign(self, seat: int) -> None:
        self.tokens[seat] = []
        if self.last and self.last[0] == seat:
            self.last = None
        if self.roll and self.roll.seat == seat:
            self.roll = None
        super().resign(seat)
        if self.result:
            self.options = []

    def score_for_place(self, seat: int) -> int:
        """The squares that its tokens have come."""
        return sum(progress - YARD for progress in self.tokens[seat])

    def go_on_without(self, seat: int) -> None:
        if seat in self.to_act:
            self.options = []
            self.ask(self.after(seat), self.rules.turn_time)
        elif self.roll and self.options:  # they may have counted on capturing the leaver's tokens
            self.options = self.options_for(self.roll)

    def view(self, seat: int | None) -> View:
        return View(self.starts, SAFE, self.tokens, self.roll, self.options, self.last)

    def bound_ms(self) -> int:
        return 600 * self.seats * self.rules.turn_time
