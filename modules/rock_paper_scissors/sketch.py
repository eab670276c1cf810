"""Rock Paper Scissors in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    hands = [pick or ("?" if picked else "") for pick, picked in zip(view.picks, view.picked, strict=True)]
    return sketch_seats(names, [f"{wins} won  {hand}" for wins, hand in zip(view.wins, hands, strict=True)])
