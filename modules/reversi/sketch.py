"""Reversi in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_duel

from .discs import GRID
from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    return sketch_duel(GRID.columns, view.board, view.first, names, view.scores)
