"""Tic-Tac-Toe: three in a row. In infinite mode a side keeps only its last three marks."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Flag, Game, Rules, Whole
from stakehall.rules.grid import grid

GRID = grid(columns=3, rows=3)
MARKS_KEPT = 3


class TicTacToeRules(Rules):
    host_choices = {"infinite": (True, False)}

    turn_time: Duration
    infinite: Flag
    max_moves: Annotated[Whole, Field(ge=10, le=1000)]


@dataclass(frozen=True)
class Marked:
    seat: int
    square: str


@dataclass(frozen=True)
class Faded:
    seat: int
    square: str


@dataclass(frozen=True)
class View:
    board: list[int | None]
    """The seat whose mark is on each cell, row by row from a1."""
    first: int
    """The seat that plays X."""
    marks: list[list[str]]
    """Each seat's squares, oldest first."""
    fading: list[str]
    """The squares whose marks go with their owner's next move."""
    moves_left: int | None
    """Until the draw, in infinite mode."""
    last: str | None
    line: list[str]
    """The winning squares, once there are any."""


class TicTacToe(Game[TicTacToeRules]):
    event_types = (Marked, Faded)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.board: list[int | None] = [None] * len(GRID)
        self.marks: list[list[str]] = [[], []]
        self.moves_left = self._most_moves
        self.last: str | None = None
        self.line: list[str] = []
        self.first = self.draw_first()
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return GRID.vacant(self.board)

    def play(self, seat: int, move: str) -> None:
        self.board[GRID.cells[move]] = seat
        self.marks[seat].append(move)
        self.moves_left -= 1
        self.last = move
        self.emit(Marked(seat, move))

        if line := GRID.line_through(self.board, GRID.cells[move], length=3):
            self.line = [GRID.names[cell] for cell in line]
            self.finish([seat], "line")
            return
        if self.rules.infinite and len(self.marks[seat]) > MARKS_KEPT:
            oldest = self.marks[seat].pop(0)
            self.board[GRID.cells[oldest]] = None
            self.emit(Faded(seat, oldest))
        if self.moves_left:
            self.ask(self.after(seat), self.rules.turn_time)
        else:
            self.finish([], "no_line" if self.rules.infinite else "board_full")

    def view(self, seat: int | None) -> View:
        infinite = self.rules.infinite
        fading = [marks[0] for marks in self.marks if infinite and len(marks) == MARKS_KEPT]
        moves_left = self.moves_left if infinite else None
        return View(self.board, self.first, self.marks, fading, moves_left, self.last, self.line)

    def bound_ms(self) -> int:
        return self._most_moves * self.rules.turn_time

    @property
    def _most_moves(self) -> int:
        return self.rules.max_moves if self.rules.infinite else len(GRID)
