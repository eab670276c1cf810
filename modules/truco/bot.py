"""Weighs each bet against deals of the unseen cards, bluffs now and then, and wins tricks cheaply.

The hard bot reads the rivals' calls, tries each card against the deals, and presses those who show weakness.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from stakehall.engine import Sight
from stakehall.rules.decks import SPANISH

from .calls import AL_RESTO, CONTRAFLOR, ENVIDO, FALTA, FLOR, REAL, TRUCO, TRUCO_CALLS, Bet
from .cards import STRENGTH, Played, envido_count, hand_winner, trick_winner
from .view import Called, View

DEALS, HARD_DEALS = 16, 40
BLUFFS = 0.08
CALL_ABOVE, RAISE_ABOVE, ACCEPT_ABOVE = 0.7, 0.85, 0.42
"""Chances of taking the hand."""

ENVIDO_NEEDS = {FALTA: 33, REAL: 30, ENVIDO: 27}
FLOR_NEEDS = {AL_RESTO: 36, CONTRAFLOR: 33}
"""The count for each call, boldest first."""


def choose_easy(sight: Sight) -> str:
    """Never calls, answers on a whim, and plays any card."""
    cards = [move for move in sight.legal if move.startswith("play ")]
    return FLOR if FLOR in sight.legal else sight.random.choice(cards or ["accept", "decline"])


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


def choose_hard(sight: Sight) -> str:
    view, legal, seat = sight.view_as(View), sight.legal, sight.seat
    bet = view.bets[-1] if view.bets else None
    if FLOR in legal or (bet and bet.kind != TRUCO):
        return choose(sight)
    rivals_passed = sum(play.seat % 2 != seat % 2 for play in view.tricks[0]) == sight.seats // 2
    is_bluffing = sight.random.random() < (0.9 if rivals_passed else 0.6 / (sight.seats - 1))
    if ENVIDO in legal and (is_bluffing or (view.envido or 0) >= 25):
        return _boldest(ENVIDO_NEEDS, view.envido or 0, legal) or ENVIDO

    deals = (
        list(islice(_deals(seat, view, sight.random), 10 * HARD_DEALS)) if _rivals_counts(seat, view) else []
    )
    deals = [hands for hands in deals if _fits_the_counts(seat, view, hands)][:HARD_DEALS]
    deals = deals or list(islice(_deals(seat, view, sight.random), HARD_DEALS))
    usual = _card(seat, view.hand, view.tricks[-1]) if view.turn == seat else None
    wins = {
        card: sum(_play_out(hands, view, card) == seat % 2 for hands in deals)
        for card in (dict.fromkeys([usual, *view.hand]) if usual else [None])
    }
    card = max(wins, key=lambda card: wins[card] + (card == usual))
    # Each call of the rivals' speaks of better cards than the deals gave them.
    calls = sum(
        isinstance(each, Called) and each.call in TRUCO_CALLS and each.seat % 2 != seat % 2
        for each in view.said
    )
    chance = wins[card] / (
        wins[card] + (len(deals) - wins[card]) * (1 + 2.5 * calls + 0.5 * (view.worth > 1))
    )
    raises = [call for call in TRUCO_CALLS if call in legal]
    is_bluffing = view.worth == 1 and not bet and sight.random.random() < 0.25
    if raises and (chance > (0.65 if bet or view.worth > 1 else 0.45) or is_bluffing):
        return raises[0]
    if bet:
        breaks_even = (bet.accepted - bet.declined) / (2 * bet.accepted)
        return "accept" if chance > breaks_even + 0.03 or _declining_loses(bet, view) else "decline"
    return f"play {card}"


def _rivals_counts(seat: int, view: View) -> dict[int, int]:
    """The counts that other seats have read out for an envido."""
    is_envido = any(scored.cause == ENVIDO for scored in view.scored)
    return {each.seat: each.count for each in view.counts if is_envido and each.seat != seat}


def _fits_the_counts(seat: int, view: View, hands: list[list[str]]) -> bool:
    return all(
        envido_count(
            hands[other] + [play.card for trick in view.tricks for play in trick if play.seat == other]
        )
        == count
        for other, count in _rivals_counts(seat, view).items()
    )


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
    deals = islice(_deals(seat, view, random), DEALS)
    return sum(_play_out(hands, view) == seat % 2 for hands in deals) / DEALS


def _deals(seat: int, view: View, random: Random) -> Iterator[list[list[str]]]:
    unseen = SPANISH.without(view.hand + [play.card for trick in view.tricks for play in trick])
    while True:
        cards = random.sample(unseen, sum(view.held))
        hands = [[cards.pop() for _ in range(count)] for count in view.held]
        hands[seat] = view.hand.copy()
        yield hands


def _play_out(hands: list[list[str]], view: View, first_card: str | None = None) -> int:
    """The side that takes the hand if, after any `first_card`, every seat plays as the normal bot does."""
    hands = [hand.copy() for hand in hands]
    trick, takers, seat = view.tricks[-1].copy(), view.takers.copy(), view.turn
    while (side := hand_winner(takers, view.mano)) is None:
        while len(trick) < len(hands):
            trick.append(Played(seat, first_card or _card(seat, hands[seat], trick)))
            first_card = None
            hands[seat].remove(trick[-1].card)
            seat = (seat + 1) % len(hands)
        takers.append(taker := trick_winner(trick))
        trick, seat = [], seat if taker is None else taker
    return side
