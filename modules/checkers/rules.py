"""Checkers (English draughts): leave the rival with no move."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole
from stakehall.rules.bits import cells_of, owners

from .board import GRID, Board

MOST_TURNS = 800


class CheckersRules(Rules):
    turn_time: Duration
    draw_moves: Annotated[Whole, Field(ge=10, le=100)]


@dataclass(frozen=True)
class Stepped:
    seat: int
    origin: str
    square: str


@dataclass(frozen=True)
class Jumped:
    seat: int
    origin: str
    landings: list[str]
    captured: list[str]
    """The square jumped on the way to each landing."""


@dataclass(frozen=True)
class Crowned:
    seat: int
    square: str


@dataclass(frozen=True)
class View:
    board: list[int | None]
    """The seat whose piece is on each cell, row by row from a1."""
    kings: list[str]
    first: int
    """The seat that plays Dark, up the board from rows 1-3."""
    pieces: list[int]
    """How many each seat has left."""
    last: list[str]
    """The starting square and every landing of the last move."""
    captured: list[str]
    """The squares that the last move emptied of rival pieces."""
    quiet_turns: int
    """King steps in a row; twice `draw_moves` is a draw."""
    repeats: int
    """How often this position has stood; 3 is a draw."""


class Checkers(Game[CheckersRules]):
    event_types = (Stepped, Jumped, Crowned)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.first = self.draw_first()
        self.last: list[str] = []
        self.captured: list[str] = []
        self.since_progress: list[Board] = []
        """Every position since the last capture or man's move, this one included."""
        self.reach(Board())

    def legal(self, seat: int) -> list[str]:
        return list(self.choices)

    def play(self, seat: int, move: str) -> None:
        chosen = self.choices[move]
        self.last = [GRID.names[cell] for cell in chosen.path]
        self.captured = [GRID.names[cell] for cell in chosen.captured]
        origin, *landings = self.last
        self.emit(
            Jumped(seat, origin, landings, self.captured) if self.captured else Stepped(seat, *self.last)
        )

        board = self.board.after(chosen)
        was_man = not self.board.kings >> chosen.path[0] & 1
        if was_man and board.kings >> chosen.path[-1] & 1:
            self.emit(Crowned(seat, landings[-1]))
        if was_man or self.captured:
            self.since_progress = []
        self.reach(board)

    def reach(self, board: Board) -> None:
        """Ends the match in this position, or asks the side to move."""
        self.board = board
        self.choices = {str(move): move for move in board.moves()}
        self.since_progress.append(board)
        if not self.choices:
            self.finish([1 - self._mover], "blocked" if board.own else "no_pieces")
        elif self.since_progress.count(board) == 3:
            self.finish([], "repetition")
        elif len(self.since_progress) > 2 * self.rules.draw_moves:
            self.finish([], "no_progress")
        else:
            self.ask(self._mover, self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        board = self.board
        sides = [board.rival, board.own] if self._mover else [board.own, board.rival]
        return View(
            board=owners(sides, len(GRID)),
            kings=[GRID.names[cell] for cell in cells_of(board.kings)],
            first=self.first,
            pieces=[side.bit_count() for side in sides],
            last=self.last,
            captured=self.captured,
            quiet_turns=len(self.since_progress) - 1,
            repeats=self.since_progress.count(board),
        )

    def bound_ms(self) -> int:
        return MOST_TURNS * self.rules.turn_time

    @property
    def _mover(self) -> int:
        return self.first if self.board.dark_to_move else 1 - self.first
