"""Uno in a terminal."""

from collections.abc import Sequence

from stakehall.rules.shedding.sketch import sketch_table

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    lines = [f"rules: {', '.join(view.variations) or 'strict'}", *sketch_table(view, names)]
    if view.penalty:
        lines.append(f"penalty: {view.penalty}")
    if view.shown:
        lines.append(f"{names[view.shown.seat]} showed {' '.join(view.shown.cards)}")
    if view.score is not None:
        lines.append(f"score: {view.score}")
    return lines
