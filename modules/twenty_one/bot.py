"""Hits or stands for the better chance against the totals that the rival is likely to end on."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from stakehall.engine import Sight
from stakehall.rules.decks import FRENCH

from .rules import TARGET, VALUES, Hand, View, best_total

RIVAL_STANDS_ON = 16
LOW_STAND_ODDS = 0.1
"""How likely a rival is to have stood below that, against standing on it or more."""

Values = tuple[int, ...]


def choose(sight: Sight) -> str:
    hands = sight.view_as(View).hands
    own, rival = hands[sight.seat], hands[1 - sight.seat]
    held = [card for card in (own.hole, *own.up) if card]
    unseen = Counter(VALUES[card] for card in FRENCH.without(held + rival.up))
    odds = {value: count / unseen.total() for value, count in unseen.items()}
    endings = _endings(rival, odds)

    def standing(values: Values) -> float:
        mine = best_total(values)
        return sum(
            odd * (1 if not mine <= end <= TARGET else (end == mine) / 2) for end, odd in endings.items()
        )

    @cache
    def hitting(values: Values) -> float:
        drawn = [(_with(values, value), odd) for value, odd in odds.items() if sum(values) + value <= TARGET]
        return sum(odd * max(standing(after), hitting(after)) for after, odd in drawn)

    values = tuple(VALUES[card] for card in held)
    return "hit" if hitting(values) > standing(values) else "stand"


def _endings(rival: Hand, odds: Mapping[int, float]) -> dict[int, float]:
    """The weight of each total that the rival may end on."""
    up = tuple(VALUES[card] for card in rival.up)
    endings: dict[int, float] = {}

    def follow(values: Values, odd: float) -> None:
        end = best_total(values)
        if end < RIVAL_STANDS_ON and not rival.stood:
            for value, next_odd in odds.items():
                follow((*values, value), odd * next_odd)
        else:
            endings[end] = endings.get(end, 0) + odd * (LOW_STAND_ODDS if end < RIVAL_STANDS_ON else 1)

    for hole, odd in odds.items():
        if sum(up) + hole <= TARGET:
            follow((*up, hole), odd)
    return endings


def _with(values: Values, value: int) -> Values:
    """The hand with one more card, boiled down to its sum and whether it has an ace."""
    low = sum(values) + value
    return (1, low - 1) if 1 in (*values, value) else (low,)
