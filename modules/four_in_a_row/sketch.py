"""Four in a Row in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_grid, sketch_seats

from .rules import GRID, View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    marks = ["X" if seat == view.first else "O" for seat in range(2)]
    board = sketch_grid(GRID.columns, ["." if seat is None else marks[seat] for seat in view.board])
    return board + sketch_seats(names, marks)
