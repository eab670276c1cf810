"""Hot Potato in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    details = ["out" if seat in view.out else "" for seat in range(len(names))]
    if view.ticking:
        details[view.holder] = f"has the bomb, {view.ticking.burnt_ms / 1000:.1f} s burnt"
    return sketch_seats(names, details)
