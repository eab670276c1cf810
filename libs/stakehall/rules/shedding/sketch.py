"""A shedding game in a terminal."""

from collections.abc import Sequence

from stakehall.rules.shedding.view import TableView
from stakehall.rules.sketch import sketch_seats


def sketch_table(view: TableView, names: Sequence[str]) -> list[str]:
    pile = "unlimited" if view.pile is None else view.pile
    hands = [" ".join(hand) for hand in view.hands] if view.hands else ["#" * count for count in view.counts]
    return [
        f"top {view.top}  colour {view.colour or '?'}  pile {pile}",
        " > ".join(names[seat] for seat in view.order),
        *sketch_seats(names, [f"{count:>2} {hand}" for count, hand in zip(view.counts, hands, strict=True)]),
        *([f"hand: {' '.join(view.hand)}"] if view.hand else []),
    ]
