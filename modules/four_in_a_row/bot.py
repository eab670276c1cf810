"""Wins where it can, blocks where it must, and otherwise keeps to the middle."""

from stakehall.engine import Sight

from .rules import COLUMNS, GRID, View


def choose(sight: Sight) -> str:
    board = sight.view_as(View).board
    for seat in sight.seat, 1 - sight.seat:
        for move in sight.legal:
            cell = next(c for c in range(COLUMNS.index(move), len(GRID), GRID.columns) if board[c] is None)
            if GRID.line_through([*board[:cell], seat, *board[cell + 1 :]], cell, length=4):
                return move
    return min(sight.legal, key=lambda move: abs(COLUMNS.index(move) - 3) + sight.random.random())
