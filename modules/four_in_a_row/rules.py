"""Four in a Row: pieces fall to the foot of their column, and a line of four wins."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules
from stakehall.rules.grid import grid

GRID = grid(columns=7, rows=6)
COLUMNS = "abcdefg"


class FourRules(Rules):
    turn_time: Duration


@dataclass(frozen=True)
class Dropped:
    seat: int
    square: str


@dataclass(frozen=True)
class View:
    board: Annotated[list[int | None], Field(min_length=42, max_length=42)]
    """The seat whose piece is on each cell, row by row from a1."""
    first: int
    last: str | None
    line: list[str]
    """The winning squares, once there are any."""


class FourInARow(Game[FourRules]):
    event_types = (Dropped,)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.board: list[int | None] = [None] * len(GRID)
        self.last: str | None = None
        self.line: list[str] = []
        self.first = self.draw_first()
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        top_row = self.board[-GRID.columns :]
        return [column for column, piece in zip(COLUMNS, top_row, strict=True) if piece is None]

    def play(self, seat: int, move: str) -> None:
        cell = COLUMNS.index(move)
        while self.board[cell] is not None:
            cell += GRID.columns
        self.board[cell] = seat
        self.last = GRID.names[cell]
        self.emit(Dropped(seat, self.last))

        if line := GRID.line_through(self.board, cell, length=4):
            self.line = [GRID.names[cell] for cell in line]
            self.finish([seat], "line")
        elif None not in self.board:
            self.finish([], "board_full")
        else:
            self.ask(self.after(seat), self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        return View(self.board, self.first, self.last, self.line)

    def bound_ms(self) -> int:
        return len(GRID) * self.rules.turn_time
