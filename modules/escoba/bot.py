"""Takes the most valuable capture, and avoids leaving a table that the next player could profit from."""

from collections.abc import Sequence

from stakehall.engine import Sight
from stakehall.rules.decks import SPANISH, suit

from .piles import FIFTEEN, VALUES, groups, worth
from .rules import View

CARD, COIN, SEVEN = 0.06, 0.14, 0.3
"""Roughly what each adds to a hand's points."""
CARDS_PER_VALUE = 4
WHIM = 0.01


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    # The chance that the next player holds any one value. With the deck gone, the last seat fears nothing.
    rival_cards = view.held[(sight.seat + 1) % sight.seats] or min(view.stock, 3)
    threat = rival_cards * CARDS_PER_VALUE / len(SPANISH.cards)

    def merit(move: str) -> float:
        _, card, *taken = move.split()
        if taken:
            gain, left = _gain(taken, view.table) + _prize(card), [c for c in view.table if c not in taken]
        else:
            gain, left = 0, SPANISH.in_order([*view.table, card])
        return gain - threat * _exposure(left) + WHIM * sight.random.random()

    return max(sight.legal, key=merit)


def _prize(card: str) -> float:
    return CARD + COIN * (suit(card) == "o") + SEVEN * (VALUES[card] == 7) + (card == "7o")


def _gain(taken: Sequence[str], table: Sequence[str]) -> float:
    return sum(map(_prize, taken)) + (worth(taken) == worth(table))


def _exposure(table: Sequence[str]) -> float:
    """The best capture open to a card of each value, summed, and discounted since only one is played."""
    best = (
        max((_gain(group, table) for group in groups(table, FIFTEEN - value)), default=0)
        for value in range(1, 11)
    )
    return sum(gain / 1.5**place for place, gain in enumerate(sorted(best, reverse=True)))
