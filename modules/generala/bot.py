"""Works out the odds of the whole turn, valuing each row by how far it beats what it usually pays.

The hard bot values a row by what the rest of its card can still earn, and takes more risks when it is behind.
"""

from math import atan, sqrt

from stakehall.engine import Sight

from .odds import Worth, worth_of_keeping
from .prospects import prospect
from .rules import View
from .scoring import ROWS

PAR = dict(zip(ROWS, (2, 4, 7, 9, 12, 14, 13, 21, 27, 12, 3), strict=True))
"""Roughly what a row is worth if it is left for later."""
SPREAD_OF_A_TURN = 14
"""In points: how much luck is still to come for each turn."""


def choose_easy(sight: Sight) -> str:
    """Keeps its commonest face, and scores the most points."""
    view = sight.view_as(View)
    if not view.dice:
        return "throw"
    row, face = max(view.offers, key=view.offers.__getitem__), max(view.dice, key=view.dice.count)
    keep = "keep" + f" {face}" * view.dice.count(face)
    return keep if keep in sight.legal and view.offers[row] < 20 else f"score {row}"


def choose(sight: Sight) -> str:
    return _best(sight, sight.view_as(View), lambda row, points: points - PAR[row])


def choose_hard(sight: Sight) -> str:
    view = sight.view_as(View)
    card, rivals = view.cards[sight.seat], set(range(sight.seats)) - {sight.seat, *view.out}
    to_beat, rival = max((view.totals[seat] + prospect(view.cards[seat]), seat) for seat in rivals)
    turns_left = 2 * len(ROWS) - len(card) - 1 - len(view.cards[rival])
    spread = SPREAD_OF_A_TURN * sqrt(turns_left) or 0.1

    def worth(row: str, points: int) -> float:
        """Rises as the chance of winning does."""
        return atan((view.totals[sight.seat] + points + prospect({**card, row: points}) - to_beat) / spread)

    return _best(sight, view, worth)


def _best(sight: Sight, view: View, worth: Worth) -> str:
    if not view.dice:
        return "throw"
    appeals = {f"score {row}": worth(row, points) for row, points in view.offers.items()}
    if view.throws_left:
        keeping = worth_of_keeping(view.cards[sight.seat], worth, view.throws_left)
        appeals |= {
            move: keeping(tuple(map(int, move.split()[1:]))) for move in sight.legal if move not in appeals
        }
    # Scoring is listed last and wins a tie, so that the bot does not throw for nothing.
    return max(reversed(sight.legal), key=lambda move: round(appeals[move], 6))
