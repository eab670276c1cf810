"""How a bid looks to somebody who knows one cup."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import comb

from .rules import LiarsRules

SAFE_ENOUGH = 0.7
"""Bids at least this likely count alike, so that the choice among them says little about the cup."""
BIDDER_HONESTY = 0.5
"""How often a bidder is taken to hold one of the face named."""

Claim = tuple[int, int]
"""A quantity and a face."""


@dataclass(frozen=True)
class Outlook:
    held: dict[int, int]
    """For each face, the dice in the cup that count towards it."""
    unseen: int
    wild_ones: bool

    @classmethod
    def of(cls, cup: Sequence[int], dice: int, rules: LiarsRules) -> "Outlook":
        return cls({face: rules.count(cup, face) for face in range(1, 7)}, dice - len(cup), rules.wild_ones)

    def holds(self, quantity: int, face: int, granted: int = 0) -> float:
        faces = 2 if self.wild_ones and face != 1 else 1
        return _at_least(quantity - self.held[face] - granted, self.unseen - granted, faces / 6)

    def appeal(self, bid: Claim) -> float:
        return min(self.holds(*bid), SAFE_ENOUGH)

    def doubt(self, bid: Claim) -> float:
        """The chance that a challenge wins."""
        return 1 - (BIDDER_HONESTY * self.holds(*bid, granted=1) + (1 - BIDDER_HONESTY) * self.holds(*bid))


@cache
def _at_least(hits: int, dice: int, chance: float) -> float:
    return sum(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(max(hits, 0), dice + 1))
