"""Weighs every run of five points that one side could still fill, and searches the hottest few points."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from stakehall.engine import Sight
from stakehall.rules.deep_search import KeyedPosition, deep_move
from stakehall.rules.grid import grid
from stakehall.rules.search import LOST, best_move, hasty_move

from .rules import LINE, GomokuRules, View

HARD_THINKS_LONG = True

Run = tuple[int, ...]

_WORTH = (0, 1, 6, 30, 150)
"""Of a run, by the stones in it."""


@cache
def _runs_through(size: int) -> list[list[Run]]:
    runs: list[list[Run]] = [[] for _ in range(size * size)]
    for run in grid(size, size).lines(LINE):
        for cell in run:
            runs[cell].append(run)
    return runs


@dataclass
class _Side:
    stones: frozenset[int]
    runs: dict[Run, int]
    """The stones in each run that this side has begun and the other has not spoilt."""

    def worth(self) -> int:
        return sum(_WORTH[stones] for stones in self.runs.values())

    def winning_points(self) -> list[int]:
        fours = (run for run, stones in self.runs.items() if stones == LINE - 1)
        return [cell for run in fours for cell in run if cell not in self.stones]


@dataclass
class _Stones(KeyedPosition[int]):
    size: int
    own: _Side
    rival: _Side
    points_tried: int

    def moves(self) -> list[int]:
        if LINE in self.rival.runs.values():
            return []
        if urgent := self.sharp_moves():
            return urgent
        heat: Counter[int] = Counter()
        for side in self.own, self.rival:
            for run, stones in side.runs.items():
                for cell in run:
                    if cell not in side.stones:
                        heat[cell] += _WORTH[stones]
        return [cell for cell, _ in heat.most_common(self.points_tried)]

    def sharp_moves(self) -> list[int]:
        return (self.own.winning_points() or self.rival.winning_points())[:1]

    def key(self) -> tuple[frozenset[int], frozenset[int]]:
        return self.own.stones, self.rival.stones

    def is_pressed(self) -> bool:
        return LINE - 1 in self.rival.runs.values()

    def after(self, move: int) -> "_Stones":
        own, rival = self.own.runs.copy(), self.rival.runs.copy()
        for run in _runs_through(self.size)[move]:
            rival.pop(run, None)
            if self.rival.stones.isdisjoint(run):
                own[run] = own.get(run, 0) + 1
        return _Stones(
            self.size,
            _Side(self.rival.stones, rival),
            _Side(self.own.stones | {move}, own),
            self.points_tried,
        )

    def score(self) -> int:
        return LOST if LINE in self.rival.runs.values() else self.own.worth() - self.rival.worth()


def _side(board: list[int | None], size: int, seat: int) -> _Side:
    stones = [cell for cell, owner in enumerate(board) if owner == seat]
    runs = Counter(run for cell in stones for run in _runs_through(size)[cell])
    unspoilt = {run: count for run, count in runs.items() if all(board[cell] != 1 - seat for cell in run)}
    return _Side(frozenset(stones), unspoilt)


def _play(sight: Sight, search: Callable[[_Stones], int], points_tried: int) -> str:
    board, size = sight.view_as(View).board, sight.rules_as(GomokuRules).size
    points = grid(size, size)
    if len(sight.legal) == len(points):
        return points.names[sight.random.choice([len(points) // 2, *points.neighbours(len(points) // 2)])]
    position = _Stones(size, _side(board, size, sight.seat), _side(board, size, 1 - sight.seat), points_tried)
    if not position.moves():  # nobody can make five any more
        return sight.random.choice(sight.legal)
    return points.names[search(position)]


def choose_easy(sight: Sight) -> str:
    return _play(sight, lambda stones: hasty_move(stones, sight.random, whim=90, oversights=0.8), 12)


def choose(sight: Sight) -> str:
    return _play(sight, lambda stones: best_move(stones, sight.random, nodes=400, whim=5, max_depth=4), 6)


def choose_hard(sight: Sight) -> str:
    return _play(sight, lambda stones: deep_move(stones, sight.random, nodes=5000, whim=2), 10)
