"""Looks two moves ahead for each side: it sees a fork coming, yet a deeper plan can beat it."""

from dataclasses import dataclass

from stakehall.engine import Sight
from stakehall.rules.search import LOST, Position, best_move

from .rules import GRID, MARKS_KEPT, TicTacToeRules, View

_LINES = [frozenset(GRID.names[cell] for cell in line) for line in GRID.lines(3)]


@dataclass
class _Marks(Position[str]):
    own: list[str]
    rival: list[str]
    infinite: bool
    lost: bool = False

    def moves(self) -> list[str]:
        taken = self.own + self.rival
        return [] if self.lost else [square for square in GRID.names if square not in taken]

    def after(self, move: str) -> "_Marks":
        marks = [*self.own, move]
        won = any(map(set(marks).issuperset, _LINES))
        return _Marks(self.rival, marks[-MARKS_KEPT:] if self.infinite else marks, self.infinite, won)

    def score(self) -> int:
        return LOST if self.lost else 0


def choose(sight: Sight) -> str:
    marks = sight.view_as(View).marks
    position = _Marks(marks[sight.seat], marks[1 - sight.seat], sight.rules_as(TicTacToeRules).infinite)
    return best_move(position, sight.random, nodes=5000, whim=100, max_depth=4)
