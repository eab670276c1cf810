"""Battleship in a terminal."""

from collections.abc import Sequence
from itertools import chain

from stakehall.rules.grid import grid
from stakehall.rules.sketch import sketch_grid

from .fleet import Ship
from .rules import View, Waters


def sketch(view: View, names: Sequence[str]) -> list[str]:
    left, right = (
        [names[seat], *_chart(view.size, waters, view.fleets[seat] or [])]
        for seat, waters in enumerate(view.waters)
    )
    width = max(map(len, left))
    return [f"{one:<{width}}    {other}" for one, other in zip(left, right, strict=True)]


def _chart(size: int, waters: Waters, ships: list[Ship]) -> list[str]:
    layers = {"O": chain(*ships), "~": waters.misses, "x": waters.hits, "#": chain(*waters.sunk)}
    marks = {square: mark for mark, squares in layers.items() for square in squares}
    return sketch_grid(size, [marks.get(square, ".") for square in grid(size, size).names])
