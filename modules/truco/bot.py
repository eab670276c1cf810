"""Weighs each bet against deals of the unseen cards, bluffs now and then, and wins tricks cheaply."""

from collections.abc import Sequence
from random import Random

from stakehall.engine import Sight
from stakehall.rules.decks import SPANISH

from .calls import AL_RESTO, CONTRAFLOR, ENVIDO, FALTA, FLOR, REAL, TRUCO, TRUCO_CALLS, Bet
from .cards import STRENGTH, Played, hand_winner, trick_winner
from .view import View

DEALS = 16
BLUFFS = 0.08
CALL_ABOVE, RAISE_ABOVE, ACCEPT_ABOVE = 0.7, 0.85, 0.42
"""Chances of taking the hand."""

ENVIDO_NEEDS = {FALTA: 33, REAL: 30, ENVIDO: 27}
FLOR_NEEDS = {AL_RESTO: 36, CONTRAFLOR: 33}
"""The count for each call, boldest first."""


def choose(sight: Sight) -> str:
    view, legal = sight.view_as(View), sight.legal
    bet = view.bets[-1] if view.bets else None
    if FLOR in legal:
        return FLOR
    if bet and bet.kind != TRUCO:
        return _answer_count(bet, view, legal)
    bluffing = sight.random.random() < BLUFFS
    if call := _boldest(ENVIDO_NEEDS, ENVIDO_NEEDS[ENVIDO] if bluffing else view.envido or 0, legal):
        return call
    raises = [call for call in TRUCO_CALLS if call in legal]
    chance = _chance(sight.seat, view, sight.random) if bet or raises else 0
    if raises and (chance > (RAISE_ABOVE if bet else CALL_ABOVE) or (bluffing and view.worth == 1)):
        return raises[0]
    if bet:
        return "accept" if chance > ACCEPT_ABOVE or _declining_loses(bet, view) else "decline"
    return f"play {_card(sight.seat, view.hand, view.tricks[-1])}"


def _answer_count(bet: Bet, view: View, legal: Sequence[str]) -> str:
    needs, count = (FLOR_NEEDS, view.flor or 0) if bet.kind == FLOR else (ENVIDO_NEEDS, view.envido or 0)
    # Whoever called probably has a good count, so a raise asks for more than a first call does.
    if call := _boldest(needs, count - 2 * (bet.kind == ENVIDO), legal):
        return call
    return "accept" if count >= min(24 + bet.accepted, 31) or _declining_loses(bet, view) else "decline"


def _boldest(needs: dict[str, int], count: int, legal: Sequence[str]) -> str | None:
    return next((call for call, least in needs.items() if count >= least and call in legal), None)


def _declining_loses(bet: Bet, view: View) -> bool:
    return view.scores[bet.caller % 2] + bet.declined >= view.target


def _card(seat: int, hand: Sequence[str], trick: Sequence[Played]) -> str:
    """Leads its middle card, and otherwise plays the weakest that leaves its side ahead."""
    cards = sorted(hand, key=STRENGTH.__getitem__)
    if not trick:
        return cards[len(cards) // 2]
    ahead = (seat, seat ^ 2)
    return next((card for card in cards if trick_winner([*trick, Played(seat, card)]) in ahead), cards[0])


def _chance(seat: int, view: View, random: Random) -> float:
    unseen = SPANISH.without(view.hand + [play.card for trick in view.tricks for play in trick])
    won = 0
    for _ in range(DEALS):
        cards = random.sample(unseen, sum(view.held))
        hands = [[cards.pop() for _ in range(count)] for count in view.held]
        hands[seat] = view.hand.copy()
        won += _play_out(hands, view) == seat % 2
    return won / DEALS


def _play_out(hands: list[list[str]], view: View) -> int:
    """The side that takes the hand if every seat plays as this bot does."""
    trick, takers, seat = view.tricks[-1].copy(), view.takers.copy(), view.turn
    while (side := hand_winner(takers, view.mano)) is None:
        while len(trick) < len(hands):
            trick.append(Played(seat, _card(seat, hands[seat], trick)))
            hands[seat].remove(trick[-1].card)
            seat = (seat + 1) % len(hands)
        takers.append(taker := trick_winner(trick))
        trick, seat = [], seat if taker is None else taker
    return side
