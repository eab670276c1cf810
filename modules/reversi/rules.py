"""Reversi: outflank runs of rival discs to turn them over, and end with the most."""

from dataclasses import dataclass

from stakehall.engine import Allows, Duration, Game, Rules
from stakehall.rules.bits import cells_of, owners

from .discs import GRID, flips, openings


class ReversiRules(Rules):
    turn_time: Duration


@dataclass(frozen=True)
class Placed:
    seat: int
    square: str
    flipped: list[str]


@dataclass(frozen=True)
class Passed:
    """This seat has no legal square, so its rival acts again."""

    seat: int


@dataclass(frozen=True)
class View:
    board: list[int | None]
    """The seat whose disc is on each cell, row by row from a1."""
    first: int
    """The seat that plays Black."""
    scores: list[int]
    last: str | None
    flipped: list[str]
    """The discs that the last move turned over."""
    passed: int | None
    """The seat that was skipped after the last move."""


class Reversi(Game[ReversiRules]):
    event_types = (Placed, Passed)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.first = self.draw_first()
        black, white = GRID.bits("d5", "e4"), GRID.bits("d4", "e5")
        self.discs = [white, black] if self.first else [black, white]
        self.last: str | None = None
        self.flipped: list[str] = []
        self.passed: int | None = None
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return [GRID.names[cell] for cell in cells_of(self._openings(seat))]

    def play(self, seat: int, move: str) -> None:
        rival, cell = 1 - seat, GRID.cells[move]
        flipped = flips(self.discs[seat], self.discs[rival], cell)
        self.discs[seat] |= flipped | 1 << cell
        self.discs[rival] ^= flipped
        self.last, self.passed = move, None
        self.flipped = [GRID.names[cell] for cell in cells_of(flipped)]
        self.emit(Placed(seat, move, self.flipped))

        if self._openings(rival):
            self.ask(rival, self.rules.turn_time)
        elif self._openings(seat):
            self.passed = rival
            self.emit(Passed(rival))
            self.ask(seat, self.rules.turn_time)
        else:
            self.finish_on_score(self._scores(), "discs")

    def view(self, seat: int | None) -> View:
        board = owners(self.discs, len(GRID))
        return View(board, self.first, self._scores(), self.last, self.flipped, self.passed)

    def bound_ms(self) -> int:
        return (len(GRID) - 4) * self.rules.turn_time

    def _openings(self, seat: int) -> int:
        return openings(self.discs[seat], self.discs[1 - seat])

    def _scores(self) -> list[int]:
        return [discs.bit_count() for discs in self.discs]
