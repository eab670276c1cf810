"""Dots and Boxes in a terminal."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    marks = ["X" if seat == view.first else "O" for seat in range(2)]
    letters = ascii_lowercase[: len(view.boxes[0]) + 1]

    def dots(row: int) -> str:
        lines = (f"{left}{row}-{right}{row}" for left, right in pairwise(letters))
        return f"{row:>2} +" + "".join("---+" if line in view.lines else "   +" for line in lines)

    def boxes(row: int) -> str:
        walls = ("|" if f"{letter}{row}-{letter}{row + 1}" in view.lines else " " for letter in letters)
        owners = (" " if seat is None else marks[seat] for seat in (*view.boxes[row - 1], None))
        return (
            "   " + "".join(f"{wall} {owner} " for wall, owner in zip(walls, owners, strict=True))
        ).rstrip()

    sheet = [dots(len(view.boxes) + 1)]
    for row in range(len(view.boxes), 0, -1):
        sheet += boxes(row), dots(row)
    details = [f"{mark} {score}" for mark, score in zip(marks, view.scores, strict=True)]
    return [*sheet, "   " + "   ".join(letters), *sketch_seats(names, details)]
