"""The hard bot from the flop on: it judges the rivals' cards by what they have done, and bets at weakness."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from stakehall.engine import Json
from stakehall.holdem.brain.spot import Plan, Spot
from stakehall.holdem.cards import BOARD_SIZE
from stakehall.holdem.equity import share_against_random

_SAMPLES = 300
_FLOORS = (0.6, 0.68, 0.76, 0.82)
"""The least equity that a bettor is taken to have, by the strength that the rivals have shown."""


def plan(spot: Spot, log: Sequence[Json], random: Random) -> Plan:
    rivals, is_river = len(spot.rivals), len(spot.view.board) == BOARD_SIZE
    # As against one rival, so that the same thresholds serve at any table.
    equity = share_against_random(spot.hole, spot.view.board, 1, _SAMPLES, random) ** (rivals**0.4)
    shown = _strength_shown(spot, log)
    pot = spot.pot + spot.offer.to_call
    if spot.offer.to_call:
        floor = _FLOORS[min(max(shown - 1, 0), len(_FLOORS) - 1)]
        ahead = min(1.0, max(0.0, (equity - floor) / (0.97 - floor)))
        if ahead > 0.7:
            return Plan(spot.raise_to(spot.view.price + 0.8 * pot))
        chance = 0.8 * ahead + (0.35 if is_river else 0.42) * equity * (1 - ahead) + 0.15 * ahead**2
        return Plan(spot.stay if chance > spot.pot_odds else spot.give_up)
    if equity > (0.72 if shown else 0.58):
        return Plan(spot.raise_to(0.65 * pot))
    wins_unaided = is_river and equity > 0.45
    if not (shown or wins_unaided) and random.random() < 0.9 / rivals**2:
        return Plan(spot.raise_to(0.65 * pot))
    return Plan(spot.stay)


def _strength_shown(spot: Spot, log: Sequence[Json]) -> int:
    """The rivals' calls and bets since the flop, with a raise counting twice."""
    seats = {rival.seat for rival in spot.rivals}
    deeds = takewhile(
        lambda event: (event["type"], event.get("street")) != ("board_dealt", "flop"), reversed(log)
    )
    return sum(
        {"called": 1, "wagered": 1, "raised": 2}.get(deed["type"], 0)
        for deed in deeds
        if deed.get("seat") in seats
    )
