"""Ludo in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View
from .track import HOME, LANE, RING, YARD

MARKS = "ABCD"
PLACES = {YARD: "yard", HOME: "home"}


def sketch(view: View, names: Sequence[str]) -> list[str]:
    """The ring unrolled, with + for a safe square, and then each seat's progress."""
    ring = ["+" if square in view.safe else "." for square in range(RING)]
    details = []
    for seat, tokens in enumerate(view.tokens):
        for progress in tokens:
            if YARD < progress < LANE:
                ring[(view.starts[seat] + progress) % RING] = MARKS[seat]
        places = " ".join(f"{PLACES.get(progress, progress):>4}" for progress in tokens)
        roll = f"  rolled {view.roll.die}" if view.roll and view.roll.seat == seat else ""
        details.append(f"{MARKS[seat]} {places or 'out'}{roll}")
    return ["".join(ring), *sketch_seats(names, details)]
