"""Takes the most valuable capture, and avoids leaving a table that the next player could profit from."""

from collections.abc import Sequence

from stakehall.engine import Sight
from stakehall.rules.decks import SPANISH

from .lookahead import PRIZES, merits, unseen_cards
from .piles import FIFTEEN, groups, worth
from .rules import View

HARD_THINKS_LONG = True

CARDS_PER_VALUE = 4
WHIM = 0.01


def choose_easy(sight: Sight) -> str:
    """Makes any capture, with no thought of what it leaves."""
    return sight.random.choice([move for move in sight.legal if move.startswith("capture")] or sight.legal)


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    # The chance that the next player holds any one value. With the deck gone, the last seat fears nothing.
    rival_cards = view.held[(sight.seat + 1) % sight.seats] or min(view.stock, 3)
    threat = rival_cards * CARDS_PER_VALUE / len(SPANISH.cards)

    def merit(move: str) -> float:
        _, card, *taken = move.split()
        if taken:
            gain, left = _gain(taken, view.table) + PRIZES[card], [c for c in view.table if c not in taken]
        else:
            gain, left = 0, SPANISH.in_order([*view.table, card])
        return gain - threat * _exposure(left) + WHIM * sight.random.random()

    return max(sight.legal, key=merit)


def choose_hard(sight: Sight) -> str:
    view = sight.view_as(View)
    if len(sight.legal) == 1 or (unseen := unseen_cards(sight, view)) is None:
        return choose(sight)
    return max(sight.legal, key=merits(sight, view, unseen).__getitem__)


def _gain(taken: Sequence[str], table: Sequence[str]) -> float:
    return sum(PRIZES[card] for card in taken) + (worth(taken) == worth(table))


def _exposure(table: Sequence[str]) -> float:
    """The best capture open to a card of each value, summed, and discounted since only one is played."""
    best = (
        max((_gain(group, table) for group in groups(table, FIFTEEN - value)), default=0)
        for value in range(1, 11)
    )
    return sum(gain / 1.5**place for place, gain in enumerate(sorted(best, reverse=True)))
