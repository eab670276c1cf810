"""Counts pieces, keeps its back row, and when ahead trades down and hunts with its kings."""

from dataclasses import dataclass

from stakehall.engine import Sight
from stakehall.rules.bits import cells_of, held_by
from stakehall.rules.deep_search import KeyedPosition, deep_move
from stakehall.rules.search import LOST, best_move, hasty_move

from .board import FAR_ROWS, GRID, Board, Move
from .rules import View

HARD_THINKS_LONG = True

_CENTRE = GRID.bits("d4", "f4", "c5", "e5")
_LOWER_HALF = (1 << 32) - 1


def _material(pieces: int, kings: int) -> int:
    return 100 * pieces.bit_count() + 50 * (pieces & kings).bit_count()


def _placement(men: int, dark: bool) -> int:
    advanced = men & (~_LOWER_HALF if dark else _LOWER_HALF)
    return 8 * advanced.bit_count() + 6 * (men & FAR_ROWS).bit_count() + 4 * (men & _CENTRE).bit_count()


def _chase(kings: int, prey: int) -> int:
    """The mean distance from the kings to one of the rival's pieces, in half squares."""
    target = prey.bit_length() - 1
    return 2 * sum(GRID.distance(king, target) for king in cells_of(kings)) // (kings.bit_count() or 1)


@dataclass
class _Pieces(KeyedPosition[Move]):
    board: Board

    def moves(self) -> list[Move]:
        return self.board.moves()

    def sharp_moves(self) -> list[Move]:
        return self.board.captures()

    def key(self) -> Board:
        return self.board

    def is_quiet(self, move: Move) -> bool:
        return not move.captured

    def is_pressed(self) -> bool:
        return bool(self.board.captures())

    def after(self, move: Move) -> "_Pieces":
        return _Pieces(self.board.after(move))

    def score(self) -> int:
        own, rival, kings, dark = self.board
        if not any(self.board.steps()) and not self.board.captures():
            return LOST
        lead = _material(own, kings) - _material(rival, kings)
        score = lead + 4 * lead // (own | rival).bit_count()
        if lead:
            score += -_chase(own & kings, rival) if lead > 0 else _chase(rival & kings, own)
        return score + _placement(own & ~kings, dark) - _placement(rival & ~kings, not dark)


def _read(sight: Sight) -> _Pieces:
    view = sight.view_as(View)
    own, rival = held_by(view.board, sight.seat), held_by(view.board, 1 - sight.seat)
    return _Pieces(Board(own, rival, GRID.bits(*view.kings), dark_to_move=sight.seat == view.first))


def choose_easy(sight: Sight) -> str:
    return str(hasty_move(_read(sight), sight.random, whim=160, oversights=0.7))


def choose(sight: Sight) -> str:
    position = _read(sight)
    return str(best_move(position, sight.random, nodes=2500, whim=1 if position.board.kings else 8))


def choose_hard(sight: Sight) -> str:
    return str(deep_move(_read(sight), sight.random, nodes=15_000, whim=1))
