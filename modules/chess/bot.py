"""Looks two or three turns ahead, and follows captures to their end. The hard bot looks further."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import chess

from stakehall.engine import Sight
from stakehall.rules.deep_search import KeyedPosition, deep_move
from stakehall.rules.search import LOST, best_move, hasty_move

from .judgement import WORTH, judge, judge_closely
from .rules import QUIET_TURNS_TO_DRAW, View

HARD_THINKS_LONG = True

_OPENING_MOVES = 5

_Outline = tuple[int, int, chess.Color]
"""Black's squares, White's and the side to move: close enough to a position to steer by."""


@dataclass
class _Pieces(KeyedPosition[chess.Move]):
    board: chess.Board
    earlier: frozenset[_Outline]
    """Going back to one of these counts as a draw."""
    judge: Callable[[chess.Board], int]
    drawn: bool = False

    def moves(self) -> list[chess.Move]:
        return [] if self.drawn else self._by_gain(self.board.generate_legal_moves())

    def sharp_moves(self) -> list[chess.Move]:
        captures = () if self.drawn else self.board.generate_legal_captures()
        return self._by_gain(filter(self._may_pay, captures))

    def key(self) -> Hashable:
        board = self.board
        pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        return *pieces, *board.occupied_co, board.turn, board.castling_rights, board.ep_square, self.drawn

    def is_quiet(self, move: chess.Move) -> bool:
        return not (move.promotion or (self.board.occupied >> move.to_square & 1 and self._may_pay(move)))

    def is_pressed(self) -> bool:
        return self.board.is_check()

    def after(self, move: chess.Move) -> "_Pieces":
        board = self.board.copy(stack=False)
        board.push(move)
        drawn = (
            (board.occupied_co[chess.BLACK], board.occupied_co[chess.WHITE], board.turn) in self.earlier
            or board.halfmove_clock >= QUIET_TURNS_TO_DRAW
            or (not board.pawns and board.is_insufficient_material())
        )
        return _Pieces(board, self.earlier, self.judge, drawn)

    def score(self) -> int:
        if not any(self.board.generate_legal_moves()):
            return LOST if self.board.is_check() else 0
        return 0 if self.drawn else self.judge(self.board)

    def _worth_on(self, square: chess.Square) -> int:
        return WORTH.get(self.board.piece_type_at(square) or 0, 0)

    def _may_pay(self, capture: chess.Move) -> bool:
        cheap = self._worth_on(capture.from_square) < self._worth_on(capture.to_square) + WORTH[chess.PAWN]
        return cheap or not self.board.is_attacked_by(not self.board.turn, capture.to_square)

    def _by_gain(self, moves: Iterable[chess.Move]) -> list[chess.Move]:
        def gain(move: chess.Move) -> int:
            won = self._worth_on(move.to_square) + WORTH.get(move.promotion or 0, 0)
            return won and 10 * won - self._worth_on(move.from_square)

        return sorted(moves, key=gain, reverse=True)


def _earlier(board: chess.Board, sight: Sight) -> frozenset[_Outline]:
    """Takes back the moves since the last capture or pawn's move, as far as the log has them."""
    moves = []
    for event in sight.log:
        if event["type"] == "moved":
            moves.append(event)
        elif event["type"] == "taken_back":
            del moves[-event["moves"] :]
    squares = {colour: board.occupied_co[colour] for colour in chess.COLORS}
    turn, outlines = board.turn, set()
    for move in moves[::-1][: board.halfmove_clock]:
        turn = not turn
        squares[turn] ^= 1 << chess.parse_square(move["origin"]) | 1 << chess.parse_square(move["square"])
        outlines.add((squares[chess.BLACK], squares[chess.WHITE], turn))
    return frozenset(outlines)


def _read(sight: Sight, judgement: Callable[[chess.Board], int] = judge) -> _Pieces:
    board = chess.Board(sight.view_as(View).fen)
    return _Pieces(board, _earlier(board, sight), judgement)


def choose_easy(sight: Sight) -> str:
    """Now and then a whim is worth a piece to it."""
    whim = 900 if sight.random.random() < 0.2 else 60
    return hasty_move(_read(sight), sight.random, whim=whim, oversights=0.8).uci()


def choose(sight: Sight) -> str:
    position = _read(sight)
    whim = 20 if position.board.fullmove_number <= _OPENING_MOVES else 4
    return best_move(position, sight.random, nodes=1500, whim=whim).uci()


def choose_hard(sight: Sight) -> str:
    position = _read(sight, judge_closely)
    whim = 12 if position.board.fullmove_number <= _OPENING_MOVES else 1
    return deep_move(position, sight.random, nodes=10_000, whim=whim).uci()
