"""Generala in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    table: list[list[object]] = [[*(row[:3] for row in view.rows), "sum"]]
    for seat, card in enumerate(view.cards):
        table.append(
            [*(card.get(row, ".") for row in view.rows), "out" if seat in view.out else view.totals[seat]]
        )
    lines = sketch_seats(["", *names], [" ".join(f"{cell:>3}" for cell in cells) for cells in table])
    dice = " ".join(f"[{die}]" if place < view.kept else str(die) for place, die in enumerate(view.dice))
    return [*lines, f"{names[view.seat]}: {dice or 'to throw'}"]
