"""Works out the odds of the whole turn, valuing each row by how far it beats what it usually pays."""

from functools import cache
from itertools import combinations

from stakehall.engine import Sight

from .rules import DICE, View
from .scoring import ROWS, offers

Dice = tuple[int, ...]

PAR = dict(zip(ROWS, (2, 4, 7, 9, 12, 14, 13, 21, 27, 12, 3), strict=True))
"""Roughly what a row is worth if it is left for later."""


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    if not view.dice:
        return "throw"
    card = view.cards[sight.seat]

    @cache
    def worth(dice: Dice, throws_left: int) -> float:
        """The gain to expect from these dice, once any that are missing have been thrown."""
        if len(dice) < DICE:
            return sum(worth(tuple(sorted((*dice, face))), throws_left) for face in range(1, 7)) / 6
        if not throws_left:
            return max(points - PAR[row] for row, points in offers(dice, card, served=False).items())
        return max(worth(dice, 0), *(worth(kept, throws_left - 1) for kept in _keeps(dice)))

    def appeal(move: str) -> float:
        verb, *words = move.split()
        if verb == "score":
            return view.offers[words[0]] - PAR[words[0]]
        return worth(tuple(map(int, words)), view.throws_left - 1)

    # Scoring is listed last and wins a tie, so that the bot does not throw for nothing.
    return max(reversed(sight.legal), key=lambda move: round(appeal(move), 6))


@cache
def _keeps(dice: Dice) -> set[Dice]:
    return {kept for count in range(DICE) for kept in combinations(dice, count)}
