"""Checkers in a terminal. Kings are capitals."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_grid, sketch_seats

from .board import GRID
from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    marks = ["x" if seat == view.first else "o" for seat in range(2)]
    board = [
        "." if seat is None else marks[seat].upper() if square in view.kings else marks[seat]
        for square, seat in zip(GRID.names, view.board, strict=True)
    ]
    details = [f"{mark} {pieces}" for mark, pieces in zip(marks, view.pieces, strict=True)]
    return sketch_grid(GRID.columns, board) + sketch_seats(names, details)
