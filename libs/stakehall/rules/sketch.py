"""Drawing a position in a terminal, for the sketch.py of each game."""

from collections.abc import Sequence
from string import ascii_lowercase


def sketch_grid(columns: int, marks: Sequence[str]) -> list[str]:
    """A lettered and numbered board, from one mark a cell."""
    width = max(map(len, marks))
    rows = [marks[start : start + columns] for start in range(0, len(marks), columns)]
    lines = [("", list(ascii_lowercase[:columns])), *((str(n), list(row)) for n, row in enumerate(rows, 1))]
    return [f"{label:>2} " + " ".join(mark.rjust(width) for mark in row) for label, row in lines[::-1]]


def sketch_seats(names: Sequence[str], details: Sequence[str]) -> list[str]:
    """A line for each seat, with the names aligned."""
    width = max(map(len, names))
    return [f"{name:<{width}}  {detail}".rstrip() for name, detail in zip(names, details, strict=True)]


def sketch_duel(
    columns: int, board: Sequence[int | None], first: int, names: Sequence[str], scores: Sequence[int] = ()
) -> list[str]:
    """A board of seats, with X for the one that started and O for the other."""
    marks = ["X" if seat == first else "O" for seat in range(2)]
    details = [f"{mark} {scores[seat]}" if scores else mark for seat, mark in enumerate(marks)]
    cells = ["." if seat is None else marks[seat] for seat in board]
    return sketch_grid(columns, cells) + sketch_seats(names, details)
