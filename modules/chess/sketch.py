"""Chess in a terminal. White's pieces are capitals."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_grid, sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    details = [f"{'White' if seat == view.first else 'Black'} {view.taken[seat]}" for seat in range(2)]
    return sketch_grid(8, view.board) + sketch_seats(names, details)
