"""Shoots the square that the most possible ships pass through, finishing off a damaged ship first.

The easy bot hunts at random. The hard one knows that no ship lies beside a wreck, and hunts on a lattice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from stakehall.engine import Sight
from stakehall.rules.grid import grid

from .fleet import Berth, berths
from .rules import View

WEIGHT_OF_A_HIT = 50
EDGE_APPEAL = 1.06
LATTICE_APPEAL = 0.15


def choose_easy(sight: Sight) -> str:
    if "ready" in sight.legal:
        return "ready"
    target = sight.view_as(View).waters[1 - sight.seat]
    is_hunting = len(target.hits) == sum(map(len, target.sunk))
    return sight.random.choice(sight.legal) if is_hunting else choose(sight)


def choose(sight: Sight) -> str:
    if "ready" in sight.legal:
        return "ready"
    view = sight.view_as(View)
    target = view.waters[1 - sight.seat]
    weights: Counter[str] = Counter()
    for length in target.afloat:
        for berth, weight in _possible(view.size, length, set(target.misses), set(target.hits)):
            for square in berth.ship:
                weights[square] += weight
    # A little noise keeps the search from opening the same way in every match.
    return max(sight.legal, key=lambda square: weights[square] * sight.random.uniform(1, 1.2))


def choose_hard(sight: Sight) -> str:
    if "ready" in sight.legal:
        return "ready"
    view = sight.view_as(View)
    target, sea = view.waters[1 - sight.seat], grid(view.size, view.size)
    wrecks = [berth for ship in target.sunk for berth in berths(view.size, len(ship)) if berth.ship == ship]
    empty = set(target.misses).union(*(wreck.clearance for wreck in wrecks))
    damaged = set(target.hits) - empty
    chances: defaultdict[str, float] = defaultdict(float)
    for length in target.afloat:
        possible = list(_possible(view.size, length, empty, damaged))
        for berth, weight in possible:
            # A ship at the edge crowds the others less, so more fleets have one there.
            share = weight * EDGE_APPEAL ** (3 * (length + 2) - len(berth.clearance)) / len(possible)
            for square in berth.ship:
                chances[square] += share
    stride = max(2, min(target.afloat))
    diagonals = {square: sum(divmod(cell, view.size)) % stride for square, cell in sea.cells.items()}
    shots = Counter(diagonals[square] for square in target.misses)
    lattice = None if damaged else max(range(stride), key=shots.__getitem__)

    def appeal(square: str) -> float:
        return chances[square] * (1 + LATTICE_APPEAL * (diagonals[square] == lattice))

    return max(sight.legal, key=lambda square: appeal(square) * sight.random.uniform(1, 1.05))


def _possible(size: int, length: int, empty: set[str], hits: set[str]) -> Iterator[tuple[Berth, int]]:
    for berth in berths(size, length):
        # Ships never touch, so any hit beside this one must be on it.
        near = hits & berth.clearance
        if empty.isdisjoint(berth.ship) and near.issubset(berth.ship):
            yield berth, WEIGHT_OF_A_HIT ** len(near)
