"""The position in a terminal, for `stakehall replay`."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    details = [f"[{face or '?'}]  {points}" for face, points in zip(view.faces, view.points, strict=True)]
    return [f"round {view.round} of {view.rounds}", *sketch_seats(names, details)]
