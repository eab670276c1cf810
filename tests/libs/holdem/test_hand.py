"""Button 0 and blinds 5/10. Unless a case says otherwise, seat 0 holds aces, seat 1 kings, and so on."""

import copy
import random

import pytest

from stakehall.engine import IllegalMove
from stakehall.holdem import DECK, Hand
from stakehall.holdem.events import BetReturned, Posted, PotTaken, PotWon
from stakehall.holdem.names import spell
from tests.support.holdem import PAIRS, deal

DEEP = [1000] * 3
ROYAL = "As Ks Qs Js Ts"
TWO_SHORTS = "raise 100, raise 125, raise {}, fold, call"
A_SHORT_OPENING = "call, call, check, check, raise 4"

TURNS = {
    "heads-up the button opens": ([1000, 1000], "", 0, "call", [20, 1000]),
    "heads-up the big blind opens the flop": ([1000, 1000], "call, check", 1, "check", [10, 990]),
    "the big blind has its option": (DEEP, "call, call", 2, "check", [20, 1000]),
    "the least re-raise": (DEEP, "raise 30, raise 100", 2, "call", [170, 1000]),
    "the step resets": (DEEP, "raise 30, raise 100, call, call", 1, "check", [10, 900]),
    "all-in below the minimum": ([1000, 130, 1000], "raise 100", 1, "call", [130]),
    "a short raise keeps the step": ([1000, 35, 1000, 30], "raise 30, call, raise 35", 2, "call", [55, 1000]),
    "a short all-in reopens nothing": ([1000, 35, 1000, 30], "raise 30, call, raise 35, call", 0, "call", []),
    "two shorts make a step": ([190, *DEEP, 125], TWO_SHORTS.format(190), 3, "call", [280, 1000]),
    "two shorts fall a chip short": ([189, *DEEP, 125], TWO_SHORTS.format(189), 3, "call", []),
    "no step for a caller between two shorts": (
        [1000, 190, 1000, 1000, 125], "raise 100, raise 125, call, raise 190, call, call", 0, "call", [],
    ),
    "an opening all-in below the blind": ([1000, 1000, 14], A_SHORT_OPENING, 0, "call", [14, 990]),
    "which is short for one who checked": ([1000, 1000, 14], f"{A_SHORT_OPENING}, call", 1, "call", []),
    "a rival's stack does not cap the minimum": ([1000, 200], "raise 100, raise 190", 0, "call", [280, 1000]),
    "nobody left to raise": ([1000, 91, 1000], "fold, raise 91", 2, "call", []),
}  # fmt: skip

SETTLEMENTS = {
    "a short big blind": (
        [1000, 1000, 3], "call, call" + ", check" * 6, "KsKh QsQh AsAh", [9, 14], [4, -10, 6],
    ),
    "all-in from the blind": ([1000, 3], "", "KsKh AsAh", [6], [-3, 3]),
    "no check with nobody to bet against": ([1000, 3, 1000], "fold", PAIRS, [6], [0, 3, -3]),
    "an uncalled all-in": ([1000, 1000], "raise 1000, fold", PAIRS, [20], [10, -10]),
    "calling for less": ([102, 98], "raise 102, call", "KsKh AsAh", [196], [-98, 98]),
    "three pots": (
        [100, 300, 500, 500], "raise 500, call, call, call", PAIRS, [400, 600, 400], [300, 300, -100, -500],
    ),
    "the best hand folds and an all-in keeps its claim": (
        [100, 1000, 1000], "raise 100, call, call, raise 200, call, raise 300, fold", "KsKh QsQh AsAh",
        [300, 400], [200, 100, -300],
    ),
}  # fmt: skip

SHOWDOWNS = {
    "an odd chip": (DEEP, "call, fold" + ", check" * 7, "2c3d 4c5d 6c7d", ROYAL, [2, -5, 3], "Royal flush"),
    "two odd chips": (
        [1000] * 4, "call, call, fold" + ", check" * 10, "2c3d 4c5d 6c7d 8c9d", ROYAL,
        [1, -5, 2, 2], "Royal flush",
    ),
    "a split main pot and a whole side pot": (
        [100, 200, 200], "raise 100, raise 200, call", "AsKd AhKc QsJh", "2c 7d 9c 3d 4h",
        [50, 150, -200], "Ace high",
    ),
    "a sixth card never plays": (
        [100, 100], "raise 100, call", "Ah8h AsQc", "Jd 7h Jc Kh Ks", [0, 0], "Two pair, Kings and Jacks",
    ),
    "an ace-low straight": (
        [100, 100], "raise 100, call", "AsKd 9s9d", "2c 3d 4h 5s 9c", [100, -100], "Straight, Five high",
    ),
    "which is the lowest straight": (
        [100] * 3, "raise 100, call, call", "AsKd 9s9d 6h5c", "2c 3d 4h 5s 9c",
        [-100, -100, 200], "Straight, Six high",
    ),
    "a kicker decides": (
        [100, 100], "raise 100, call", "Kh8s Qs4d", "9c 7s 5h 5s 3c", [100, -100],
        "Pair of Fives, King kicker",
    ),
    "a flush counts five cards": (
        [100, 100], "raise 100, call", "4h2c 3hAc", "Ah Qh 9h 7h 7c", [100, -100], "Flush, Ace high",
    ),
}  # fmt: skip


def deeds(hand, kind):
    return [deed for deed in hand.history if isinstance(deed, kind)]


def state(hand):
    return copy.deepcopy(vars(hand) | {"betting": vars(hand.betting)})


@pytest.mark.parametrize(("stacks", "moves", "seat", "stay", "raises"), TURNS.values(), ids=TURNS)
def test_whose_turn_it_is_and_what_they_may_do(stacks, moves, seat, stay, raises):
    hand = deal(stacks, moves)
    assert (hand.to_act, hand.legal()) == (seat, ["fold", stay, *(f"raise {total}" for total in raises)])
    assert hand.payoffs is None


@pytest.mark.parametrize(
    ("stacks", "moves", "holes", "pots", "payoffs"), SETTLEMENTS.values(), ids=SETTLEMENTS
)
def test_pots_and_payoffs(stacks, moves, holes, pots, payoffs):
    hand = deal(stacks, moves, holes)
    assert [win.amount for win in reversed(deeds(hand, PotWon | PotTaken))] == pots
    assert (hand.payoffs, hand.to_act, hand.legal()) == (payoffs, None, [])


@pytest.mark.parametrize(
    ("stacks", "moves", "holes", "board", "payoffs", "name"), SHOWDOWNS.values(), ids=SHOWDOWNS
)
def test_showdowns(stacks, moves, holes, board, payoffs, name):
    hand = deal(stacks, moves, holes, board)
    assert hand.payoffs == payoffs
    assert {spell(win.name) for win in deeds(hand, PotWon)} == {name}
    assert hand.rabbit == []


def test_cards_go_round_twice_from_the_buttons_left_and_nothing_is_burnt():
    stacks, deck = [50, 50], list(DECK)
    hand = Hand.deal(stacks=stacks, button=1, blinds=(5, 10), deck=deck)
    hand.play("allin")
    hand.play("allin")
    assert [hand.hole(0), hand.hole(1), hand.board] == [("2c", "2h"), ("2d", "2s"), deck[4:9]]
    assert (stacks, deck) == ([50, 50], list(DECK))


@pytest.mark.parametrize(("streets", "rabbit"), [(0, "2c 7d 9c 3d 4h"), (1, "3d 4h"), (2, "4h"), (3, "")])
def test_a_fold_leaves_the_rest_of_the_board_as_rabbit_cards_and_shows_no_hand(streets, rabbit):
    moves = ["call, check", "check, check", "check, check"][:streets]
    hand = deal([1000, 1000], ",".join([*moves, "allin", "fold"]))
    assert (hand.rabbit, hand.shown, sum(hand.won)) == (rabbit.split(), [], 20)
    assert [deed.amount for deed in deeds(hand, BetReturned)] == [990]


@pytest.mark.parametrize(
    ("river", "order"), [("check, check, check", [1, 2, 0]), ("check, raise 10, call, call", [2, 0, 1])]
)
def test_the_last_rounds_raiser_shows_first_or_else_the_buttons_left(river, order):
    assert deal(DEEP, "raise 30, call, call" + ", check" * 6 + f", {river}").shown == order


@pytest.mark.parametrize(
    ("stacks", "moves", "typed", "logged"),
    [
        (DEEP, "", " BET   25 ", "raise 25"),
        (DEEP, "", "Wager 20", "raise 20"),
        (DEEP, "", "allin", "raise 1000"),
        ([1000, 60, 1000], "raise 100", "allin", "call"),
        ([1000, 91, 1000], "fold, raise 91", "allin", "call"),
    ],
)
def test_other_spellings_become_one_of_the_four_forms(stacks, moves, typed, logged):
    assert deal(stacks, moves).accept(typed) == logged


@pytest.mark.parametrize(
    "move", ["check", "raise 19", "raise 1001", "raise 20.0", "raise", "raise ٢٠", "", None]
)
def test_an_illegal_move_is_refused_with_the_choices_and_changes_nothing(move):
    hand = deal(DEEP)
    before = state(hand)
    with pytest.raises(IllegalMove, match="choose fold, call or raise 20 to 1000"):
        hand.play(move)
    assert state(hand) == before


@pytest.mark.parametrize(
    ("stacks", "moves", "move"),
    [
        ([1000, 35, 1000, 30], "raise 30, call, raise 35, call", "allin"),
        (DEEP, "call, call", "call"),
        (DEEP, "fold, fold", "fold"),
    ],
    ids=["all-in when the betting is not reopened", "a call of nothing", "a move after the end"],
)
def test_refusals(stacks, moves, move):
    hand = deal(stacks, moves)
    with pytest.raises(IllegalMove):
        hand.play(move)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"stacks": [100]}, "2 to 9 seats"),
        ({"stacks": [100] * 10}, "2 to 9 seats"),
        ({"stacks": [100, 0]}, "above 0"),
        ({"stacks": [100, 1.5]}, "whole numbers"),
        ({"blinds": (10, 5)}, "small blind and then"),
        ({"button": 2}, "seats from 0 to 1"),
        ({"posts": [-1]}, "seats from 0 to 1"),
        ({"deck": ["As"] * 52}, "52 distinct cards"),
        ({"dead_small": True}, "three or more"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(wrong, cause):
    with pytest.raises(ValueError, match=cause):
        Hand.deal(**{"stacks": [100, 100], "button": 0, "blinds": (5, 10), "deck": DECK} | wrong)


def test_with_a_dead_small_blind_the_big_blind_is_left_of_the_button():
    hand = deal(DEEP, dead_small=True)
    assert (deeds(hand, Posted), hand.to_act) == ([Posted(1, "big_blind", 10)], 2)


@pytest.mark.parametrize(
    ("seats", "posts", "bets"),
    [(4, [3], [0, 5, 10, 10]), (4, [1], [0, 10, 10, 0]), (4, [2], [0, 5, 10, 0]), (2, [0], [5, 10])],
)
def test_one_who_comes_back_posts_one_big_blind_in_all_but_not_heads_up(seats, posts, bets):
    assert deal([1000] * seats, posts=posts).betting.bets == bets


def test_a_posted_blind_is_live_and_keeps_its_option():
    assert deal([1000] * 4, posts=[3]).legal() == ["fold", "check", "raise 20", "raise 1000"]


def test_after_a_fold_out_of_turn_the_bet_the_price_and_the_turn_stand():
    hand = deal(DEEP, "raise 50")
    hand.fold(0)
    assert (hand.to_act, hand.betting.to_call(1), hand.pots) == (1, 45, [65])
    hand.fold(2)
    assert hand.payoffs == [-10, 20, -10]


def test_a_fold_out_of_turn_that_leaves_one_seat_with_chips_lowers_the_price():
    hand = deal([1000, 30, 1000], "raise 100, call")
    with pytest.raises(IllegalMove, match="live seat with chips"):
        hand.fold(1)
    hand.fold(0)
    assert (hand.to_act, hand.legal(), hand.betting.to_call(2)) == (2, ["fold", "call"], 20)


@pytest.mark.parametrize(
    ("moves", "pots"),
    [("raise 50", [65]), ("raise 100, call", [210]), ("raise 100, raise 300", [210, 200])],
)
def test_the_table_shows_a_side_pot_only_once_an_all_in_is_for_less(moves, pots):
    assert deal([100, 1000, 1000], moves).pots == pots


def test_chips_are_conserved_through_posts_dead_blinds_and_folds_out_of_turn():
    chance = random.Random(0)
    for _ in range(2000):
        seats = chance.randint(3, 9)
        stacks = [chance.randint(1, chance.choice([15, 200])) for _ in range(seats)]
        extras = {
            "dead_small": chance.random() < 0.3,
            "posts": chance.sample(range(seats), chance.randrange(3)),
        }
        hand = Hand.deal(stacks, chance.randrange(seats), (5, 10), chance.sample(DECK, 52), **extras)
        while hand.to_act is not None:
            assert sum(hand.pots) + sum(hand.betting.stacks) == sum(stacks)
            assert all(hand.pots)
            if chance.random() < 0.15:
                hand.fold(chance.choice(hand.betting.with_chips))
            else:
                hand.play(chance.choice(hand.legal()))
        assert sum(hand.payoffs) == 0
        for seat, payoff in enumerate(hand.payoffs):
            assert hand.stack(seat) == stacks[seat] + payoff >= 0
            assert payoff <= 0 or seat in hand.betting.live
