"""Where ships may lie, and laying a fleet at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from stakehall.engine import RandomStream
from stakehall.rules.grid import grid

Ship = tuple[str, ...]
"""Its squares, from the left or the bottom."""


@dataclass(frozen=True)
class Berth:
    ship: Ship
    clearance: frozenset[str]
    """The ship's squares and all those around it, where no other ship may be."""


@cache
def berths(size: int, length: int) -> tuple[Berth, ...]:
    """Every place for a ship: by its first square from a1, and across before upright."""
    sea = grid(size, size)
    runs = [(cell, *rays[step])[:length] for cell, rays in enumerate(sea.rays) for step in ((1, 0), (0, 1))]
    return tuple(
        Berth(
            tuple(sea.names[cell] for cell in run),
            frozenset(sea.names[near] for cell in run for near in (cell, *sea.neighbours(cell))),
        )
        for run in dict.fromkeys(runs)
        if len(run) == length
    )


def lay_fleet(size: int, lengths: Sequence[int], random: RandomStream) -> list[Ship]:
    """Longest first. The limit on a fleet leaves so much open sea that a second try is rare."""
    while True:
        ships: list[Ship] = []
        taken: set[str] = set()
        for length in sorted(lengths, reverse=True):
            free = [berth for berth in berths(size, length) if taken.isdisjoint(berth.ship)]
            if not free:
                break
            berth = random.choice(free)
            ships.append(berth.ship)
            taken |= berth.clearance
        else:
            return ships
