"""Before the flop: ranges of starting hands, by position."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from stakehall.holdem.brain.spot import Plan, Spot
from stakehall.holdem.brain.styles import Style
from stakehall.holdem.cards import ACE, DECK, rank_of

_WIDTH_BY_SEATS_BEHIND = (0.8, 1.5, 1.6, 1.1, 0.82, 0.68, 0.6, 0.53, 0.47)
"""From the big blind back to the first of nine. At six seats, first-in chances average out at 1."""
_HEADS_UP_WIDTH = 2.6
_PUSH_OR_FOLD_BLINDS = 10

_Shape = tuple[int, int, bool]
"""High rank, low rank, and whether they are suited."""


def plan(spot: Spot, style: Style) -> Plan:
    standing = standing_of(spot.hole)
    # Short stacks cannot wait for good cards.
    urgency = max(1.0, _PUSH_OR_FOLD_BLINDS * spot.big_blind / spot.at_stake) ** 0.6
    if spot.view.raisers:
        return _facing_a_raise(spot, style, standing / urgency)
    return _unraised(spot, style, standing / urgency)


def standing_of(hole: Sequence[str]) -> float:
    """The share of starting hands that are better: near 0 for aces, near 1 for the worst."""
    return _standings()[_shape(hole)]


def _unraised(spot: Spot, style: Style, standing: float) -> Plan:
    behind = sum(not rival.acted for rival in spot.rivals)
    limpers = len(spot.rivals) - behind
    width = (_HEADS_UP_WIDTH if behind else 1.5) if spot.heads_up else _WIDTH_BY_SEATS_BEHIND[behind]
    if standing < style.opens * width * 0.8**limpers:
        short = spot.at_stake <= style.pushes_below * spot.big_blind
        return Plan(
            spot.raise_to(spot.at_stake if short else (style.opening_blinds + limpers) * spot.big_blind)
        )
    priced_in = spot.pot_odds < 0.2 and standing < 2.5 * style.opens
    tags_along = limpers > 0 and standing < style.opens * width
    return Plan(spot.stay if priced_in or tags_along or standing < style.limps * width else spot.give_up)


def _facing_a_raise(spot: Spot, style: Style, standing: float) -> Plan:
    raises = len(spot.view.raisers)
    blinds_to_match = (spot.me.bet + spot.offer.to_call) / spot.big_blind
    # Each further raise, and a larger one, speaks of a stronger hand.
    width = 0.7 ** (raises - 1) * min(1.0, 3 / blinds_to_match) ** 0.4
    if spot.heads_up:
        width *= _HEADS_UP_WIDTH
    if standing < style.reraises * width:
        return Plan(spot.raise_to(3 * spot.view.price))
    limit = style.defends * width * max(1.0, 0.4 / spot.pot_odds) ** 1.5
    return Plan(spot.stay if standing < limit else spot.give_up, close=0.8 < standing / limit < 1.2)


def _shape(hole: Sequence[str]) -> _Shape:
    low, high = sorted(map(rank_of, hole))
    return high, low, hole[0][1] == hole[1][1]


def _score(shape: _Shape) -> float:
    """A rule of thumb: high cards count most, then pairs, suits and the chance of a straight."""
    high, low, suited = shape
    if high == low:
        return 31 + 2.2 * high
    closeness = max(0, 4 - (high - low))
    return (
        1.8 * high + 1.2 * low + 3.5 * (high == ACE) + (4.5 + 1.3 * closeness if suited else 0.6 * closeness)
    )


@cache
def _standings() -> dict[_Shape, float]:
    ways = Counter(map(_shape, combinations(DECK, 2)))
    standings, better = {}, 0
    for shape in sorted(ways, key=_score, reverse=True):
        standings[shape] = (better + ways[shape] / 2) / ways.total()
        better += ways[shape]
    return standings
