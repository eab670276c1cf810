"""Shoots the square that the most possible ships pass through, finishing off a damaged ship first."""

from collections import Counter

from stakehall.engine import Sight

from .fleet import berths
from .rules import View

WEIGHT_OF_A_HIT = 50


def choose(sight: Sight) -> str:
    if "ready" in sight.legal:
        return "ready"
    view = sight.view_as(View)
    target = view.waters[1 - sight.seat]
    misses, hits = set(target.misses), set(target.hits)

    weights: Counter[str] = Counter()
    for length in target.afloat:
        for berth in berths(view.size, length):
            # Ships never touch, so any hit beside this one must be on it.
            near = hits & berth.clearance
            if misses.isdisjoint(berth.ship) and near.issubset(berth.ship):
                for square in berth.ship:
                    weights[square] += WEIGHT_OF_A_HIT ** len(near)
    # A little noise keeps the search from opening the same way in every match.
    return max(sight.legal, key=lambda square: weights[square] * sight.random.uniform(1, 1.2))
