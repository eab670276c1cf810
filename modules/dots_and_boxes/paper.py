"""The lines and boxes of a sheet of dots."""

from dataclasses import dataclass
from functools import cache

from stakehall.rules.grid import grid


@dataclass(frozen=True)
class Paper:
    names: list[str]
    """Each box goes by its bottom left dot, row by row from a1."""
    sides: list[tuple[str, str, str, str]]
    """Each box's bottom, left, top and right lines."""
    boxes_beside: dict[str, list[int]]
    """Every line, and the one or two boxes that it borders."""


@cache
def paper(columns: int, rows: int) -> Paper:
    dots, names = grid(columns + 1, rows + 1), grid(columns, rows).names
    sides = []
    boxes_beside: dict[str, list[int]] = {}
    for box, corner in enumerate(names):
        right, above, opposite = (dots.names[dots.cells[corner] + by] for by in (1, columns + 1, columns + 2))
        sides.append((f"{corner}-{right}", f"{corner}-{above}", f"{above}-{opposite}", f"{right}-{opposite}"))
        for line in sides[box]:
            boxes_beside.setdefault(line, []).append(box)
    return Paper(names, sides, boxes_beside)
