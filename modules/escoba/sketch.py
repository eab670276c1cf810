"""Escoba in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    details = [
        f"{points:>2}  {'#' * held:<3}  pile {pile.cards}, escobas {pile.escobas}"
        for points, held, pile in zip(view.scores, view.held, view.piles, strict=True)
    ]
    return [
        f"hand {view.number}, playing to {view.target}; {view.stock} to deal",
        f"table: {' '.join(view.table) or 'empty'}",
        *sketch_seats(names, details),
        *([f"hand: {' '.join(view.hand)}"] if view.hand else []),
    ]
