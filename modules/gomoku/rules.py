"""Gomoku, freestyle: five or more stones in a line win."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole
from stakehall.rules.grid import grid

LINE = 5


class GomokuRules(Rules):
    host_choices = {"size": (9, 13, 15, 19)}

    turn_time: Duration
    size: Annotated[Whole, Field(ge=9, le=19)]


@dataclass(frozen=True)
class Placed:
    seat: int
    square: str


@dataclass(frozen=True)
class View:
    board: Annotated[list[int | None], Field(min_length=81, max_length=361)]
    """The seat whose stone is on each point, row by row from a1."""
    first: int
    """The seat that plays Black."""
    last: str | None
    line: list[str]
    """The winning points, once there are any."""


class Gomoku(Game[GomokuRules]):
    event_types = (Placed,)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.grid = grid(self.rules.size, self.rules.size)
        self.board: list[int | None] = [None] * len(self.grid)
        self.last: str | None = None
        self.line: list[str] = []
        self.first = self.draw_first()
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return self.grid.vacant(self.board)

    def play(self, seat: int, move: str) -> None:
        cell = self.grid.cells[move]
        self.board[cell] = seat
        self.last = move
        self.emit(Placed(seat, move))

        if line := self.grid.line_through(self.board, cell, LINE):
            self.line = [self.grid.names[cell] for cell in line]
            self.finish([seat], "line")
        elif None not in self.board:
            self.finish([], "board_full")
        else:
            self.ask(self.after(seat), self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        return View(self.board, self.first, self.last, self.line)

    def bound_ms(self) -> int:
        return len(self.grid) * self.rules.turn_time
