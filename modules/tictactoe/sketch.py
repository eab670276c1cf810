"""Tic-Tac-Toe in a terminal. A fading mark is in lower case."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_grid, sketch_seats

from .rules import GRID, View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    marks = ["X" if seat == view.first else "O" for seat in range(2)]
    board = ["." if seat is None else marks[seat] for seat in view.board]
    for square in view.fading:
        board[GRID.cells[square]] = board[GRID.cells[square]].lower()
    return sketch_grid(GRID.columns, board) + sketch_seats(names, marks)
