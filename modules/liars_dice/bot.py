"""Makes a bid that is likely to hold, or challenges when that is the better chance.

The hard bot also reads the rivals' cups from their bids, and thinks of how the next seat will answer.
"""

from math import exp, prod

from stakehall.engine import Sight

from .odds import Claim, Outlook
from .rules import LiarsRules, View

WHIM, EASY_WHIM, HARD_WHIM = 0.1, 0.9, 0.03
CUPS_TRIED, CUPS_KEPT = 150, 60
BIDS_READ = 3
"""Of each rival's, the latest."""
BLUFFS = 0.03
"""The least chance that it gives to any bid, whatever the cup."""
NEAR_BIDS = 18
"""Nobody is expected to jump further than this."""


def choose_easy(sight: Sight) -> str:
    return _by_the_odds(sight, EASY_WHIM)


def choose(sight: Sight) -> str:
    return _by_the_odds(sight, WHIM)


def choose_hard(sight: Sight) -> str:
    view, rules = sight.view_as(View), sight.rules_as(LiarsRules)
    own = Outlook.of(view.cups[sight.seat] or [], sum(view.counts), rules)
    rivals = [(sight.seat + step) % sight.seats for step in range(1, sight.seats)]
    cups = [_likely_cups(sight, view, rules, seat) for seat in rivals if view.counts[seat]]
    tables = [
        (table[0], {face: held + sum(cup.held[face] for cup in table) for face, held in own.held.items()})
        for table in zip(*cups, strict=True)
    ]

    def safety(bid: Claim, following: Outlook, found: dict[int, int]) -> float:
        """The chance of not losing this round, given the next seat's cup and the count of each face."""
        quantity, face = max(_raises(bid, 6), key=lambda answer: following.holds(*answer))
        if following.doubt(bid) > following.appeal((quantity, face)) + WHIM / 2:
            return found[bid[1]] >= bid[0]
        return 0.8 if len(cups) > 1 or found[face] < quantity else 0.35

    def appeal(move: str) -> float:
        if move == "liar":
            return sum(found[view.bids[-1].face] < view.bids[-1].quantity for _, found in tables) / CUPS_KEPT
        bid = _claim(move)
        return sum(safety(bid, *table) for table in tables) / CUPS_KEPT + HARD_WHIM * sight.random.random()

    return max(dict.fromkeys([*sight.legal[:NEAR_BIDS], sight.legal[-1]]), key=appeal)


def _by_the_odds(sight: Sight, whim: float) -> str:
    view = sight.view_as(View)
    own = Outlook.of(view.cups[sight.seat] or [], sum(view.counts), sight.rules_as(LiarsRules))

    def appeal(move: str) -> float:
        if move == "liar":
            return own.doubt((view.bids[-1].quantity, view.bids[-1].face))
        return own.appeal(_claim(move)) + whim * sight.random.random()

    return max(sight.legal, key=appeal)


def _likely_cups(sight: Sight, view: View, rules: LiarsRules, seat: int) -> list[Outlook]:
    """Each is drawn as often as it would have led to the seat's bids."""
    claims = [(0, 6), *((bid.quantity, bid.face) for bid in view.bids)]
    turns = [claims[place : place + 2] for place, bid in enumerate(view.bids) if bid.seat == seat]
    cups, weights = [], []
    for _ in range(CUPS_TRIED):
        cups.append(
            Outlook.of(sight.random.choices(range(1, 7), k=view.counts[seat]), sum(view.counts), rules)
        )
        weights.append(prod(_chance_of(bid, standing, cups[-1]) for standing, bid in turns[-BIDS_READ:]))
    return sight.random.choices(cups, weights, k=CUPS_KEPT)


def _chance_of(bid: Claim, standing: Claim, cup: Outlook) -> float:
    appeals = [cup.appeal(other) for other in _raises(standing, NEAR_BIDS) if other != bid]
    appeals.append(cup.doubt(standing) - WHIM / 2)
    made = cup.appeal(bid)
    return BLUFFS + 1 / (1 + sum(exp(25 * (appeal - made)) for appeal in appeals))


def _raises(bid: Claim, count: int) -> list[Claim]:
    first = 6 * bid[0] + bid[1]
    return [(place // 6, place % 6 + 1) for place in range(first, first + count)]


def _claim(move: str) -> Claim:
    _, quantity, face = move.split()
    return int(quantity), int(face)
