"""The hard bot's judgement of a move: it counts the cards, and plays on against deals of the unseen ones."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt, tanh
from typing import NamedTuple

from stakehall.engine import Sight
from stakehall.rules.decks import SPANISH, deal, suit

from .piles import FIFTEEN, VALUES, Pile, groups, worth
from .rules import View

CARD, COIN, SEVEN = 0.06, 0.14, 0.3
"""Roughly what each adds to a hand's points."""
PRIZES = {
    card: CARD + COIN * (suit(card) == "o") + SEVEN * (VALUES[card] == 7) + (card == "7o")
    for card in SPANISH.cards
}
DEALS = 32

Cards = tuple[str, ...]


class Play(NamedTuple):
    appeal: float
    """At a glance."""
    card: str
    won: Cards
    """The card and those that it captures, or none."""
    left: Cards


def merits(sight: Sight, view: View, unseen: list[str]) -> dict[str, float]:
    """For each legal move, the lead in points to expect at the end of the hand."""
    plays = [play for card in view.hand for play in _plays(tuple(view.table), card)]
    leads = dict.fromkeys(plays, 0.0)
    for _ in range(DEALS if view.stock or sight.seats > 2 else 1):
        stock = sight.random.sample(unseen, len(unseen))
        hands = [
            view.hand if seat == sight.seat else [stock.pop() for _ in range(count)]
            for seat, count in enumerate(view.held)
        ]
        for play in plays:
            leads[play] += _play_on(
                view, sight.seat, play, [hand.copy() for hand in hands], stock[: view.stock]
            )
    return dict(zip(sight.legal, leads.values(), strict=True))


def unseen_cards(sight: Sight, view: View) -> list[str] | None:
    """Those in the stock and the rivals' hands, or None if a gap in the log has spoilt the count."""
    cards = [*view.hand, *view.table]
    for event in reversed(sight.log):
        cards += [*event.get("taken", ()), *event.get("table", ()), *filter(None, [event.get("card")])]
        if event["type"] == "opened":
            break
    unseen = SPANISH.without(cards)
    return unseen if len(unseen) == view.stock + sum(view.held) - len(view.hand) else None


def _play_on(view: View, own: int, play: Play, hands: list[list[str]], stock: list[str]) -> float:
    """To the end of these cards, and for one turn each of the next."""
    seats, seat, capturer = len(hands), own, view.last_capturer
    won: list[list[str]] = [[] for _ in hands]
    sweeps = [0] * seats
    for turns_left in reversed(range(sum(view.held) + seats * bool(stock))):
        hands[seat].remove(play.card)
        if play.won:
            won[seat] += play.won
            sweeps[seat] += not play.left
            capturer = seat
        if turns_left:
            hands = hands if any(hands) else deal(stock, seats, 0, each=3)
            seat = (seat + 1) % seats
            play = max(each for card in hands[seat] for each in _plays(play.left, card))
    if not view.stock and capturer is not None:
        won[capturer] += play.left
    return _lead(
        [pile.plus(cards, escobas) for pile, cards, escobas in zip(view.piles, won, sweeps, strict=True)], own
    )


@lru_cache(maxsize=8192)
def _plays(table: Cards, card: str) -> list[Play]:
    """In the order of the legal moves."""
    plays = []
    for group in groups(table, FIFTEEN - VALUES[card]) or [[]]:
        won = (card, *group) if group else ()
        left = (
            tuple(each for each in table if each not in group)
            if group
            else tuple(SPANISH.in_order([*table, card]))
        )
        gain = sum(PRIZES[each] for each in won) + (not left)
        risk = 0.3 * (5 <= worth(left) < FIFTEEN) + 0.35 * sum(PRIZES[each] for each in left)
        plays.append(Play(gain - risk, card, won, left))
    return plays


def _lead(piles: Sequence[Pile], own: int) -> float:
    """A contest counts in full once the cards that are left cannot turn it."""

    def contest(counts: list[int], in_all: int) -> float:
        lead, left = counts[own] - max(counts[:own] + counts[own + 1 :]), in_all - sum(counts)
        return tanh(lead / sqrt(1.5 * max(left, 0) + 0.01))

    sure = [pile.escobas + pile.seven_of_coins for pile in piles]
    return (
        sure[own]
        - (sum(sure) - sure[own]) / (len(piles) - 1)
        + contest([pile.cards for pile in piles], 40)
        + contest([pile.coins for pile in piles], 10)
        + contest([pile.sevens for pile in piles], 4)
    )
