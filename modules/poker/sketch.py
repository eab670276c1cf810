"""The sit-and-go in a terminal."""

from collections.abc import Sequence

from stakehall.holdem import sketch_hand

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    placed = sorted((place, name) for place, name in zip(view.places, names, strict=True) if place)
    return sketch_hand(view.hand, names) + [f"Place {place}: {name}" for place, name in placed]
