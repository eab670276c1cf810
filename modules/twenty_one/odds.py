"""Hitting against standing, if the rival draws to a fixed total."""

from collections.abc import Mapping
from functools import cache

from .rules import TARGET, best_total

RIVAL_STANDS_ON = 16
LOW_STAND_ODDS = 0.1
"""How likely a rival is to have stood below that, against standing on it or more."""

Values = tuple[int, ...]
Odds = Mapping[int, float]
"""Of each value, for the next card."""


class Reckoning:
    def __init__(self, rival_up: Values, rival_stood: bool, odds: Odds) -> None:
        self._odds = odds
        self._endings = _endings(rival_up, rival_stood, odds)
        self._standing = cache(self._chance_by_standing)
        self._hitting = cache(self._chance_by_hitting)

    def hits(self, values: Values) -> bool:
        return self._hitting(values) > self._standing(values)

    def _chance_by_standing(self, values: Values) -> float:
        mine = best_total(values)
        return sum(odd * showdown(mine, end) for end, odd in self._endings.items())

    def _chance_by_hitting(self, values: Values) -> float:
        return sum(
            odd * max(self._standing(after := plus(values, value)), self._hitting(after))
            for value, odd in self._odds.items()
            if sum(values) + value <= TARGET
        )


def showdown(mine: int, rivals: int) -> float:
    return 1 if not mine <= rivals <= TARGET else (rivals == mine) / 2


def plus(values: Values, *more: int) -> Values:
    """The hand with more cards, boiled down to its sum and whether it has an ace."""
    low = sum(values) + sum(more)
    return (1, low - 1) if 1 in values or 1 in more else (low,)


def _endings(up: Values, stood: bool, odds: Odds) -> dict[int, float]:
    """The weight of each total that the rival may end on."""
    endings: dict[int, float] = {}
    hands: dict[Values, float] = {
        plus(up, hole): odd for hole, odd in odds.items() if sum(up) + hole <= TARGET
    }
    while hands:
        odd = hands.pop(values := min(hands, key=sum))
        end = best_total(values)
        if end < RIVAL_STANDS_ON and not stood:
            for value, next_odd in odds.items():
                after = plus(values, value)
                hands[after] = hands.get(after, 0) + odd * next_odd
        else:
            endings[end] = endings.get(end, 0) + odd * (LOW_STAND_ODDS if end < RIVAL_STANDS_ON else 1)
    return endings
