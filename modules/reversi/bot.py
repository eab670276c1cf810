"""Plays for corners and for freedom to move, and counts discs only at the end."""

from dataclasses import dataclass

from stakehall.engine import Sight
from stakehall.rules.bits import cells_of, held_by
from stakehall.rules.deep_search import KeyedPosition, deep_move
from stakehall.rules.search import LOST, best_move, hasty_move

from .discs import GRID, flips, openings
from .rules import View

HARD_THINKS_LONG = True

_PASS = -1
_CORNERS = GRID.bits("a1", "h1", "a8", "h8")
_APPROACHES = [
    (1 << corner, sum(1 << cell for cell in GRID.neighbours(corner))) for corner in cells_of(_CORNERS)
]
_EDGES = 0xFF818181818181FF


@dataclass
class _Discs(KeyedPosition[int]):
    own: int
    rival: int

    def moves(self) -> list[int]:
        if squares := openings(self.own, self.rival):
            return cells_of(squares & _CORNERS) + cells_of(squares & ~_CORNERS)
        return [_PASS] if openings(self.rival, self.own) else []

    def key(self) -> tuple[int, int]:
        return self.own, self.rival

    def after(self, move: int) -> "_Discs":
        if move == _PASS:
            return _Discs(self.rival, self.own)
        flipped = flips(self.own, self.rival, move)
        return _Discs(self.rival ^ flipped, self.own | flipped | 1 << move)

    def score(self) -> int:
        own, rival = openings(self.own, self.rival), openings(self.rival, self.own)
        if not own and not rival:
            lead = self.own.bit_count() - self.rival.bit_count()
            return 0 if lead == 0 else lead + (LOST if lead < 0 else -LOST)
        risky = sum(squares for corner, squares in _APPROACHES if not corner & (self.own | self.rival))
        freedom = own.bit_count() - rival.bit_count()
        return 100 * self._lead(_CORNERS) - 30 * self._lead(risky) + 4 * self._lead(_EDGES) + 8 * freedom

    def _lead(self, squares: int) -> int:
        return (self.own & squares).bit_count() - (self.rival & squares).bit_count()


def _read(sight: Sight) -> _Discs:
    board = sight.view_as(View).board
    return _Discs(held_by(board, sight.seat), held_by(board, 1 - sight.seat))


def choose_easy(sight: Sight) -> str:
    return GRID.names[hasty_move(_read(sight), sight.random, whim=120, oversights=0.7)]


def choose(sight: Sight) -> str:
    return GRID.names[best_move(_read(sight), sight.random, nodes=2500, whim=10)]


def choose_hard(sight: Sight) -> str:
    return GRID.names[deep_move(_read(sight), sight.random, nodes=15_000, whim=2)]
