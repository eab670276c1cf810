"""Twenty-One in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import Hand, View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    return sketch_seats(names, [_spell(hand) for hand in view.hands])


def _spell(hand: Hand) -> str:
    count = hand.total or f"{hand.showing} showing"
    return f"[{hand.hole or '??'}] {' '.join(hand.up)}  {count}{', stands' if hand.stood else ''}"
