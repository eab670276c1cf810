"""Memory in a terminal."""

from collections.abc import Sequence
from string import ascii_lowercase

from stakehall.rules.sketch import sketch_grid, sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    """A letter for each face: a capital while it is being tried, small once its pair is found."""
    letters = ["." if face is None else ascii_lowercase[face] for face in view.faces]
    marks = [
        mark.upper() if owner is None else mark for mark, owner in zip(letters, view.owners, strict=True)
    ]
    return sketch_grid(view.columns, marks) + sketch_seats(names, [f"{score} found" for score in view.scores])
