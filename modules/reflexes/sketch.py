"""Reflexes in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    times = ["  ".join(f"{time_ms} ms" for time_ms in own) for own in view.reactions_ms]
    clicker = "" if view.clicker is None else f": {names[view.clicker]}"
    details = [f"{wins} won  {times[seat]}" for seat, wins in enumerate(view.wins)]
    return [view.phase.replace("_", " ") + clicker, *sketch_seats(names, details)]
