"""Makes a bid that is likely to hold, or challenges when that is the better chance."""

from math import comb

from stakehall.engine import Sight

from .rules import LiarsRules, View

SAFE_ENOUGH = 0.7
"""Bids at least this likely count alike, so that the choice among them says little about the cup."""
WHIM = 0.1
BIDDER_HONESTY = 0.5
"""How often a bidder is taken to hold one of the face named."""


def choose(sight: Sight) -> str:
    view, rules = sight.view_as(View), sight.rules_as(LiarsRules)
    cup = view.cups[sight.seat] or []
    unseen = sum(view.counts) - len(cup)

    def holds(quantity: int, face: int, granted: int = 0) -> float:
        lacking = quantity - rules.count(cup, face) - granted
        return _at_least(lacking, unseen - granted, len(rules.faces_for(face)) / 6)

    def appeal(move: str) -> float:
        if move == "liar":
            bid = view.bids[-1]
            blind, trusting = (holds(bid.quantity, bid.face, granted) for granted in (0, 1))
            return 1 - (BIDDER_HONESTY * trusting + (1 - BIDDER_HONESTY) * blind)
        _, quantity, face = move.split()
        chance = holds(int(quantity), int(face))
        return min(chance, SAFE_ENOUGH) + WHIM * sight.random.random()

    return max(sight.legal, key=appeal)


def _at_least(hits: int, dice: int, chance: float) -> float:
    return sum(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(max(hits, 0), dice + 1))
