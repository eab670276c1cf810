"""Takes the pairs that it remembers and otherwise tries new tiles. Like a person, it forgets.

The hard bot forgets nothing, and at times turns a known tile so as to show the rival no new one.
"""

from collections import Counter
from random import Random

from stakehall.engine import Sight
from stakehall.rules.grid import grid

from .rules import View

SURE_FLIPS = 3
MEAN_FURTHER_FLIPS = 10
"""A tile is remembered for SURE_FLIPS, and on average for this many more each time that it is seen."""


def choose_easy(sight: Sight) -> str:
    return _flip(sight, _recall(sight, sure_flips=1, mean_further_flips=2))


def choose(sight: Sight) -> str:
    return _flip(sight, _recall(sight, SURE_FLIPS, MEAN_FURTHER_FLIPS))


def choose_hard(sight: Sight) -> str:
    known = _recall(sight, len(sight.log), MEAN_FURTHER_FLIPS)
    square = _flip(sight, known)
    pairs_left = (len(sight.legal) + 1) // 2
    is_a_guess = len(sight.legal) % 2 and square not in known
    # Whoever turns the last new face leaves the rest to the other, so it comes down to parity.
    if is_a_guess and known and (pairs_left + len(known)) % 2 == 0:
        return sight.random.choice(list(known))
    return square


def _flip(sight: Sight, known: dict[str, int]) -> str:
    view = sight.view_as(View)
    if view.up:
        cells = grid(view.columns, len(view.faces) // view.columns).cells
        wanted = [view.faces[cells[view.up[0]]]]
    else:
        wanted = [face for face, count in Counter(known.values()).items() if count == 2]
    matching = [square for square, face in known.items() if face in wanted]
    unknown = [square for square in sight.legal if square not in known]
    return sight.random.choice(matching or unknown or sight.legal)


def _recall(sight: Sight, sure_flips: int, mean_further_flips: int) -> dict[str, int]:
    """The faces that it remembers, of the tiles that are down."""
    flips = [(event["square"], event["face"]) for event in sight.log if event.get("face") is not None]
    sightings = Counter(flips)
    ages = {flip: len(flips) - place for place, flip in enumerate(flips)}
    known = {}
    for (square, face), age in ages.items():
        # Seeded by the tile, so that what is forgotten stays forgotten until it is seen again.
        grip = Random(f"{sight.bot} {square} {face}").expovariate(1 / mean_further_flips)
        if square in sight.legal and age <= sure_flips + grip * sightings[square, face]:
            known[square] = face
    return known
