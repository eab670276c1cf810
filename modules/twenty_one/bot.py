"""Hits or stands for the better chance against the totals that the rival is likely to end on.

The hard bot expects a rival who reckons like that. So it reads the hole card from their choices, and knows
what its own up cards will make them do.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from stakehall.engine import Sight
from stakehall.rules.decks import FRENCH

from .odds import Odds, Reckoning, Values, plus, showdown
from .rules import TARGET, VALUES, View, best_total

HARD_THINKS_LONG = True

EASY_STANDS_ON = (12, 20)
SOFT_HITS = 16
SURPRISES = 0.05
"""How often a rival chooses otherwise than expected."""

Holes = tuple[int, ...]
"""The values that the rival's hole card may have."""


def choose_easy(sight: Sight) -> str:
    """Goes by its own total and a hunch."""
    total = sight.view_as(View).hands[sight.seat].total or 0
    return "hit" if total < sight.random.randint(*EASY_STANDS_ON) else "stand"


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    rival, (own, odds) = view.hands[1 - sight.seat], _own_hand_and_odds(view, sight.seat)
    return "hit" if Reckoning(_values(rival.up), rival.stood, odds).hits(own) else "stand"


def choose_hard(sight: Sight) -> str:
    view = sight.view_as(View)
    rival, (own, odds) = view.hands[1 - sight.seat], _own_hand_and_odds(view, sight.seat)
    if sum(own) + 10 <= TARGET and best_total(own) <= SOFT_HITS:  # it has nothing to lose
        return "hit"
    weights = {hole: odd * _chance_of_choices(view, sight.seat, hole) for hole, odd in odds.items()}
    holes = tuple(hole for hole, weight in weights.items() if weight)
    spot = own, _values(view.hands[sight.seat].up), _values(rival.up), rival.stood, holes
    duel = _Duel(odds, weights)
    return "hit" if duel.hitting(*spot) > duel.standing(*spot) else "stand"


class _Duel:
    """Chances of winning, each summed over the weights of the hole cards that are still possible."""

    def __init__(self, odds: Odds, weights: Odds) -> None:
        self._odds, self._weights = odds, weights
        self._best = cache(self._best_of_both)
        self._reply = cache(self._after_a_reply)
        self._run_out = cache(self._after_a_run_out)

    def standing(self, own: Values, up: Values, rival_up: Values, stood: bool, holes: Holes) -> float:
        mine, chance = best_total(own), 0.0
        for hole in holes:
            hand = plus(rival_up, hole)
            chance += self._weights[hole] * (
                showdown(mine, best_total(hand)) if stood else self._run_out(mine, up, hand)
            )
        return chance

    def hitting(self, own: Values, up: Values, rival_up: Values, stood: bool, holes: Holes) -> float:
        chance = 0.0
        for value, odd in self._odds.items():
            if best_total(hand := plus(own, value)) <= TARGET:
                is_done = best_total(hand) == TARGET
                follow = self.standing if is_done else self._best if stood else self._reply
                chance += odd * follow(hand, plus(up, value), rival_up, stood, holes)
        return chance

    def _best_of_both(self, own: Values, up: Values, rival_up: Values, stood: bool, holes: Holes) -> float:
        spot = own, up, rival_up, stood, holes
        return max(self.standing(*spot), self.hitting(*spot)) if holes else 0

    def _after_a_reply(self, own: Values, up: Values, rival_up: Values, stood: bool, holes: Holes) -> float:
        drawing = [hole for hole in holes if _rival_hits(plus(rival_up, hole), up, stood=False)]
        chance = self._best(own, up, rival_up, True, tuple(hole for hole in holes if hole not in drawing))
        for value, odd in self._odds.items() if drawing else ():
            shown = plus(rival_up, value)
            totals = {hole: best_total(plus(shown, hole)) for hole in drawing}
            chance += odd * (
                sum(self._weights[hole] for hole in drawing if totals[hole] > TARGET)
                + self._best(own, up, shown, True, tuple(hole for hole in drawing if totals[hole] == TARGET))
                + self._best(own, up, shown, False, tuple(hole for hole in drawing if totals[hole] < TARGET))
            )
        return chance

    def _after_a_run_out(self, mine: int, up: Values, rival: Values) -> float:
        if not _rival_hits(rival, up, stood=True):
            return showdown(mine, best_total(rival))
        return sum(odd * self._run_out(mine, up, plus(rival, value)) for value, odd in self._odds.items())


def _chance_of_choices(view: View, seat: int, hole: int) -> float:
    """That the rival would have hit and stood as they did, with this hole card."""
    own, rival, chance = view.hands[seat], view.hands[1 - seat], 1.0
    for turn in range(len(rival.up)):
        hand, hit = plus(_values(rival.up[: turn + 1]), hole), turn + 1 < len(rival.up)
        if best_total(hand) > TARGET or (best_total(hand) == TARGET and (hit or not rival.stood)):
            return 0
        seen = own.up[: turn + 1 + (view.first == seat)]
        if turn == 0 and rival.stood and len(own.up) == 1 and view.first == seat:
            return float(best_total(hand) == TARGET)  # they have had no turn yet
        if (hit or rival.stood) and _rival_hits(hand, _values(seen), stood=False) != hit:
            chance *= SURPRISES
    return chance


@cache
def _rival_hits(hand: Values, up: Values, *, stood: bool) -> bool:
    return best_total(hand) < TARGET and _reckoning_against(up, stood).hits(hand)


@cache
def _reckoning_against(up: Values, stood: bool) -> Reckoning:
    return Reckoning(up, stood, _odds(FRENCH.cards))


def _own_hand_and_odds(view: View, seat: int) -> tuple[Values, Odds]:
    held = [card for card in (view.hands[seat].hole, *view.hands[seat].up) if card]
    return _values(held), _odds(FRENCH.without(held + view.hands[1 - seat].up))


def _odds(cards: Iterable[str]) -> Odds:
    counts = Counter(VALUES[card] for card in cards)
    return {value: count / counts.total() for value, count in counts.items()}


def _values(cards: Iterable[str]) -> Values:
    return plus((), *(VALUES[card] for card in cards))
