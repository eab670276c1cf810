import random

import pytest

from stakehall.engine import RandomStream
from stakehall.engine.selfplay import at_random, play_out
from stakehall.rules.decks import FRENCH
from tests.support.matches import code, play, seed, start, start_where

GAME = "twenty_one"
total = code(GAME).total


def table(first, second, stock=""):
    """Seat 0 is First. Each hand is its hole card and then its up card."""
    match = start_where(lambda match: match.game.first == 0 and not any(match.game.stood), GAME)
    match.game.hands, match.game.stock = [first.split(), second.split()], stock.split()
    return match


def naturals(match):
    first = match.game.first
    return [total(match.game.hands[seat]) == 21 for seat in (first, 1 - first)]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("ac ad 9s", 21), ("ac 6d", 17), ("ac 6d ts", 17), ("jc qd ks", 30), ("ac ad", 12)],
)
def test_totals(cards, expected):
    assert total(cards.split()) == expected


def test_the_hole_cards_are_dealt_before_the_up_cards():
    stream = RandomStream(seed(0), "deal")
    first, cards = stream.below(2), stream.shuffled(FRENCH.cards)
    hands = start(GAME).view(first)["hands"]
    assert (hands[first]["hole"], hands[first]["up"], hands[1 - first]["up"]) == (
        cards[0],
        cards[2:3],
        cards[3:4],
    )
    assert (hands[1 - first]["hole"], hands[1 - first]["total"]) == (None, None)


def test_21_stands_without_a_move_and_the_rival_then_acts_again_and_again():
    match = play(table("ac ad", "2c 3c", "9s 2d 2h"), ["hit"])
    assert [event["type"] for event in match.seen(None)] == ["hit", "stood"]
    assert play(match, ["hit", "hit"]).to_act == (1,)


def test_an_ace_falls_back_to_one():
    match = play(table("ac 6d", "tc td", "ts"), ["hit", "stand"])
    assert (match.view(0)["hands"][0]["total"], match.legal(0)) == (17, ["hit", "stand"])


def test_a_dealt_21_has_stood_with_its_hole_card_hidden_and_beats_a_longer_21():
    match = start_where(lambda match: naturals(match) == [True, False], GAME)
    first = match.game.first
    hand = match.view(1 - first)["hands"][first]
    assert (match.to_act, hand["stood"], hand["hole"]) == ((1 - first,), True, None)
    match.game.hands[1 - first], match.game.stock = ["7c", "7d"], ["7h"]
    result = play(match, ["hit"]).result
    assert (result.winners, result.reason) == ((first,), "two_card_21")


def test_two_dealt_21s_draw_before_any_move():
    match = start_where(lambda match: match.result, GAME)
    assert (naturals(match), match.result.winners, match.moves) == ([True, True], (), 0)


@pytest.mark.parametrize(
    ("first", "second", "stock", "moves", "winners", "reason"),
    [
        ("tc td", "5c 7d", "8h", "stand hit stand", (), "equal_totals"),
        ("tc 2d", "td 6c", "kh", "stand hit", (0,), "bust"),
        ("tc 8d", "td 9c", "", "stand stand", (1,), "higher_total"),
        ("tc 8d", "2c 9c", "3h 5h 5s", "hit hit hit", (), "equal_totals"),
    ],
)
def test_the_end_shows_both_hole_cards(first, second, stock, moves, winners, reason):
    match = play(table(first, second, stock), moves.split())
    assert (match.result.winners, match.result.reason) == (winners, reason)
    assert [hand["hole"] for hand in match.view(None)["hands"]] == [first[:2], second[:2]]


def test_resigning_shows_nothing():
    match = play(table("tc td", "5c 7d"), ["resign"])
    assert [hand["hole"] for hand in match.view(None)["hands"]] == [None, None]


@pytest.mark.parametrize(("hand", "event"), [("tc 6d", "hit"), ("tc 7d", "stood"), ("ac 6d", "stood")])
def test_a_time_out_hits_on_16_or_less(hand, event):
    match = table(hand, "5c 7h", "2s")
    match.expire()
    assert [seen["type"] for seen in match.seen(None)] == ["automatic", event]


def test_the_bot_beats_random_play():
    matches = [start(GAME, number=number) for number in range(100)]
    for number, match in enumerate(matches):
        play_out(match, [code(GAME, "bot").choose, at_random], random.Random(number))
    winners = [match.result.winners for match in matches]
    assert winners.count((0,)) > 1.5 * winners.count((1,))
