"""Looks two moves ahead for each side: it sees a fork coming, yet a deeper plan can beat it.

The hard bot plays perfectly.
"""

from dataclasses import dataclass

from stakehall.engine import Sight
from stakehall.rules.search import LOST, Position, best_move, hasty_move

from .rules import GRID, MARKS_KEPT, TicTacToeRules, View
from .solution import LINES, merit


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
        won = any(map(set(marks).issuperset, LINES))
        return _Marks(self.rival, marks[-MARKS_KEPT:] if self.infinite else marks, self.infinite, won)

    def score(self) -> int:
        return LOST if self.lost else 0


def _read(sight: Sight) -> _Marks:
    marks = sight.view_as(View).marks
    return _Marks(marks[sight.seat], marks[1 - sight.seat], sight.rules_as(TicTacToeRules).infinite)


def choose_easy(sight: Sight) -> str:
    return hasty_move(_read(sight), sight.random, whim=100, oversights=0.35)


def choose(sight: Sight) -> str:
    return best_move(_read(sight), sight.random, nodes=5000, whim=100, max_depth=4)


def choose_hard(sight: Sight) -> str:
    marks = _read(sight)
    state = tuple(marks.own), tuple(marks.rival)
    squares = sight.random.sample(sight.legal, len(sight.legal))
    return max(squares, key=lambda square: merit(state, square, infinite=marks.infinite))
