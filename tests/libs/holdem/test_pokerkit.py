"""Seeded random hands, played side by side with PokerKit, which departs from our rules in five ways.

Each departure is recognised by its cause, so any other difference fails.
"""

import random
from collections import Counter

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from stakehall.holdem import DECK, Hand
from stakehall.holdem.events import PotWon

BLINDS = (5, 10)
HANDS = 700
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # it frowns on folding when a check is free


def random_hand(chance):
    """PokerKit's button is the last seat. Short stacks and few ranks bring side pots and ties."""
    seats = chance.randint(2, 9)
    stacks = [chance.randint(1, chance.choice([40, 150, 150, 1000, 1000])) for _ in range(seats)]
    deck = chance.sample(DECK, len(DECK))
    if chance.random() < 0.3:
        deck.sort(key=lambda card: card[0] not in "AKQJT9")
    hand = Hand.deal(stacks, seats - 1, BLINDS, deck)
    automations = tuple(step for step in Automation if step not in BY_HAND)
    state = NoLimitTexasHoldem.create_state(
        automations, True, 0, BLINDS, BLINDS[1], stacks, seats, mode=Mode.CASH_GAME
    )
    for seat in range(seats):
        state.deal_hole("".join(hand.hole(seat)))
    return hand, state


def deal_board(state, hand):
    while state.can_burn_card("??"):
        state.burn_card("??")
        start = 2 * hand.seats + len(state.board_cards)
        state.deal_board("".join(hand.deck[start : start + state.board_dealing_count]))


def their_legal(state):
    if state.actor_index is None:
        return []
    totals = (
        state.min_completion_betting_or_raising_to_amount,
        state.max_completion_betting_or_raising_to_amount,
    )
    raises = [f"raise {total}" for total in dict.fromkeys(totals) if total]
    return ["fold", "call" if state.checking_or_calling_amount else "check", *raises]


def random_move(hand, chance):
    fold, stay, *raises = hand.legal()
    if raises and chance.random() < 0.25:
        least, most = int(raises[0].split()[1]), int(raises[-1].split()[1])
        return f"raise {chance.choice([least, least, most, chance.randint(least, most)])}"
    return fold if chance.random() < (0.25 if stay == "call" else 0.02) else stay


def play_both(hand, state, move):
    hand.play(move)
    if move == "fold":
        state.fold()
    elif move in ("check", "call"):
        state.check_or_call()
    else:
        state.complete_bet_or_raise_to(int(move.split()[1]))


def their_payoffs(hand, *, merging):
    """Our pots and winners, with PokerKit's odd chips: all of them go to a pot's first winner.

    With `merging` it also joins pots, as PokerKit does when only losing hands told them apart.
    """
    put_in, wins = hand.betting.put_in, [deed for deed in hand.history if isinstance(deed, PotWon)]
    cuts = sorted({put_in[seat] for seat in hand.betting.live})
    pots = Counter()
    for win in wins:
        winners = tuple(other.seat for other in wins if other.pot == win.pot)
        still_in = frozenset(other.seat for other in wins if put_in[other.seat] >= cuts[win.pot])
        pots[winners, still_in if merging else win.pot] += win.amount
    payoffs = [-chips for chips in put_in]
    for (winners, _), chips in pots.items():
        for seat in winners:
            payoffs[seat] += chips // len(winners) + (chips % len(winners) if seat == winners[0] else 0)
    return payoffs


def compare_payoffs(hand, state):
    if hand.payoffs == state.payoffs:
        return "same payoffs"
    assert state.payoffs == their_payoffs(hand, merging=True)
    return "odd chips to one seat" if state.payoffs == their_payoffs(hand, merging=False) else "merged pots"


def compare(number):
    """Yields each departure in one hand, and how its payoffs compare."""
    chance = random.Random(number)
    hand, state = random_hand(chance)
    betting = hand.betting
    while True:
        deal_board(state, hand)
        if hand.to_act is None and their_legal(state) == ["fold", "check"]:
            yield "a check with nobody to bet against"
            state.check_or_call()
            deal_board(state, hand)
        assert hand.to_act == state.actor_index
        if hand.to_act is None:
            yield compare_payoffs(hand, state)
            return
        if short_blind_sets_their_price(hand, state):
            yield "a short big blind lowers the price"
            return
        assert betting.to_call(hand.to_act) == state.checking_or_calling_amount
        if hand.legal() != their_legal(state):
            assert hand.legal() == their_legal(state)[:2]
            assert betting.acted[hand.to_act]
            assert state.completion_betting_or_raising_amount < BLINDS[1]
            yield "an all-in of under a big blind reopens the betting"
        play_both(hand, state, random_move(hand, chance))


def short_blind_sets_their_price(hand, state):
    return not hand.board and max(state.bets) < hand.betting.price == BLINDS[1]


def test_pokerkit_gives_the_same_turns_moves_and_payoffs_but_for_its_departures():
    seen = Counter(finding for number in range(HANDS) for finding in compare(number))
    assert seen["same payoffs"] > 0.9 * HANDS
    assert len(seen) == 6, "the sample should meet every departure"
