"""Setting up positions in Uno and Pick a Card."""

from stakehall.rules.shedding.cards import in_order
from tests.support.matches import start

A, B, C, D, E = range(5)


def table(*hands, game="uno", seats=4, top="y5", pile=None, **options):
    """A is to play on `top`. A seat that is given no hand holds `b8 b9`. `pile` replaces the whole pile."""
    match = start(game, seats, **options)
    state = match.game
    state.hands = [in_order(hand.split()) for hand in (*hands, *["b8 b9"] * (seats - len(hands)))]
    state.piles.discards = top.split()
    state.colour, state.direction, state.penalty, state._opening_wild = state.top[0], 1, 0, False
    if pile is not None:
        state.piles.stock = pile.split()
    state.begin_turn(A)
    return match


def counts(match):
    return match.view(None)["counts"]
