"""Takes the pairs that it remembers and otherwise tries new tiles. Like a person, it forgets."""

from collections import Counter
from random import Random

from stakehall.engine import Sight
from stakehall.rules.grid import grid

from .rules import View

SURE_FLIPS = 3
MEAN_FURTHER_FLIPS = 10
"""A tile is remembered for SURE_FLIPS, and on average for this many more each time that it is seen."""


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    known = _recall(sight)
    if view.up:
        cells = grid(view.columns, len(view.faces) // view.columns).cells
        wanted = [view.faces[cells[view.up[0]]]]
    else:
        wanted = [face for face, count in Counter(known.values()).items() if count == 2]
    matching = [square for square, face in known.items() if face in wanted]
    unknown = [square for square in sight.legal if square not in known]
    return sight.random.choice(matching or unknown or sight.legal)


def _recall(sight: Sight) -> dict[str, int]:
    """The faces that it remembers, of the tiles that are down."""
    flips = [(event["square"], event["face"]) for event in sight.log if event.get("face") is not None]
    sightings = Counter(flips)
    ages = {flip: len(flips) - place for place, flip in enumerate(flips)}
    known = {}
    for (square, face), age in ages.items():
        # Seeded by the tile, so that what is forgotten stays forgotten until it is seen again.
        grip = Random(f"{sight.bot} {square} {face}").expovariate(1 / MEAN_FURTHER_FLIPS)
        if square in sight.legal and age <= SURE_FLIPS + grip * sightings[square, face]:
            known[square] = face
    return known
