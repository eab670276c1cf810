"""Liar's Dice in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    cups = [
        " ".join("?" * count if cup is None else map(str, cup)) or "out"
        for count, cup in zip(view.counts, view.cups, strict=True)
    ]
    lines = sketch_seats(names, cups)
    lines += [f"{names[bid.seat]} bids {bid.quantity} × face {bid.face}" for bid in view.bids[-1:]]
    if view.showdown:
        lines.append(f"{view.showdown.found} found: {names[view.showdown.loser]} loses a die")
    return lines
