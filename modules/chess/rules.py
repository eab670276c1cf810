"""Chess. python-chess moves the pieces; a table chooses whether draws are automatic or claimed."""

from dataclasses import dataclass
from typing import Annotated

import chess

from stakehall.engine import Allows, Duration, Game, Rules, Word, one_of

from .diagram import EMPTY, fen_of, redraw

DRAWS = ("automatic", "claimed")
MOST_TURNS = 1200
QUIET_TURNS_TO_DRAW = 100
REPEATS_TO_DRAW = 3
QUIET_TURNS_TO_FORCE = 150
REPEATS_TO_FORCE = 5
"""With claimed draws, these two end the game unasked (FIDE 9.6)."""


class ChessRules(Rules):
    host_choices = {"draws": DRAWS}

    turn_time: Duration
    draws: Annotated[Word, one_of(*DRAWS)] = "automatic"


@dataclass(frozen=True)
class Moved:
    seat: int
    origin: str
    square: str
    san: str
    """The move in standard algebraic notation, such as Nxf3+."""


@dataclass(frozen=True)
class Captured:
    seat: int
    piece: str
    square: str
    """Where the piece stood, which en passant is not where the pawn lands."""


@dataclass(frozen=True)
class Castled:
    """The rook's part of the king's move."""

    seat: int
    origin: str
    square: str


@dataclass(frozen=True)
class Promoted:
    seat: int
    piece: str
    square: str


@dataclass(frozen=True)
class Checked:
    seat: int
    """The seat whose king is attacked."""


@dataclass(frozen=True)
class View:
    board: str
    """A letter a cell, row by row from a1: PNBRQK for White, pnbrqk for Black, and a dot for none."""
    fen: str
    first: int
    """The seat that plays White."""
    last: list[str]
    """The two squares of the last move."""
    check: str | None
    """The square of a king in check."""
    taken: list[str]
    """The letters of the pieces that each seat has captured, in order."""
    quiet_turns: int
    """Turns since a capture or a pawn's move; 100 is a draw, or may be claimed as one."""
    repeats: int
    """How often this position has stood; 3 is a draw, or may be claimed as one."""


class Chess(Game[ChessRules]):
    event_types = (Moved, Captured, Castled, Promoted, Checked)
    allows = Allows.ALL
    latest_version = 3
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.first = self.draw_first()
        self.last: list[str] = []
        self.taken = ["", ""]
        self.since_progress: list[str] = []
        """Every position since the last capture or pawn's move, this one included."""
        self.board, self.diagram = chess.Board.empty(), EMPTY
        self.reach(chess.Board())

    def legal(self, seat: int) -> list[str]:
        return self.choices

    def play(self, seat: int, move: str) -> None:
        chosen, board = chess.Move.from_uci(move), self.board.copy(stack=False)
        self.last = origin, square = [move[:2], move[2:4]]
        self.emit(Moved(seat, origin, square, board.san_and_push(chosen)))

        victim = square[0] + origin[1] if self.board.is_en_passant(chosen) else square
        if piece := self.board.piece_at(chess.parse_square(victim)):
            self.taken[seat] += piece.symbol()
            self.emit(Captured(seat, chess.piece_name(piece.piece_type), victim))
        if self.board.is_castling(chosen):
            corner, beside = "hf" if square[0] == "g" else "ad"
            self.emit(Castled(seat, corner + square[1], beside + square[1]))
        if chosen.promotion:
            self.emit(Promoted(seat, chess.piece_name(chosen.promotion), square))
        if board.halfmove_clock == 0:
            self.since_progress = []
        self.reach(board)

    def reach(self, board: chess.Board) -> None:
        """Ends the match in this position, or asks the side to move."""
        self.board, self.diagram = board, redraw(self.diagram, self.board, board)
        self.choices = sorted(map(chess.Move.uci, board.generate_legal_moves()))
        self.fen = fen_of(board, self.diagram)
        self.since_progress.append(self.fen.rsplit(" ", 2)[0])
        mover = self.first if board.turn == chess.WHITE else 1 - self.first
        king = board.king(board.turn)
        self.check = chess.square_name(king) if king is not None and board.is_check() else None
        if self.check:
            self.emit(Checked(mover))

        if self.check and not self.choices:
            self.finish([1 - mover], "checkmate")
        elif reason := self._draw():
            self.finish([], reason)
        else:
            self.ask(mover, self.rules.turn_time)

    def could_win(self, seat: int) -> bool:
        colour = chess.WHITE if seat == self.first else chess.BLACK
        return self.version < 2 or not self.board.has_insufficient_material(colour)

    def view(self, seat: int | None) -> View:
        return View(
            board=self.diagram,
            fen=self.fen,
            first=self.first,
            last=self.last,
            check=self.check,
            taken=self.taken,
            quiet_turns=self.board.halfmove_clock,
            repeats=self._repeats(),
        )

    def bound_ms(self) -> int:
        return MOST_TURNS * self.rules.turn_time

    def _repeats(self) -> int:
        return self.since_progress.count(self.since_progress[-1])

    def _draw(self) -> str | None:
        if not self.choices:
            return "stalemate"
        if self.board.is_insufficient_material():
            return "material"
        drawn = self._stalled(REPEATS_TO_DRAW, QUIET_TURNS_TO_DRAW)
        if self.version < 3 or self.rules.draws == "automatic":
            return drawn
        self.claimable_draw = drawn
        return drawn and self._stalled(REPEATS_TO_FORCE, QUIET_TURNS_TO_FORCE)

    def _stalled(self, repeats: int, quiet_turns: int) -> str | None:
        if self._repeats() >= repeats:
            return "repetition"
        return "no_progress" if self.board.halfmove_clock >= quiet_turns else None
