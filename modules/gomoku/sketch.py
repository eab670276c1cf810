"""Gomoku in a terminal."""

from collections.abc import Sequence
from math import isqrt

from stakehall.rules.sketch import sketch_duel

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    return sketch_duel(isqrt(len(view.board)), view.board, view.first, names)
