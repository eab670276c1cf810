"""High Card in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    seats = zip(view.cards, view.wins, strict=True)
    details = [f"{card or '??'}  {wins} of {view.needed}" for card, wins in seats]
    return [f"round {view.round}", *sketch_seats(names, details)]
