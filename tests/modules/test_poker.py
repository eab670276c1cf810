"""The sit-and-go. A rigged first hand has button 0, blinds 5/10, aces for seat 0, kings for seat 1..."""

import random

import pytest

from stakehall.engine import Catalog, ConfigError, IllegalMove, Result
from stakehall.engine.selfplay import at_random, play_out
from stakehall.texts import Library
from tests.support.holdem import play_passively, rig, sit_and_go
from tests.support.matches import play, random_walk, start

GAME = "poker"


def shown(match, field):
    return match.view(None)[field]


def all_in(match, calls):
    play(match, ["allin"] * (1 + calls))
    play_passively(match)
    return match


def test_the_first_button_is_drawn_at_random():
    buttons = {shown(start(GAME, 3, number), "hand")["positions"]["button"] for number in range(20)}
    assert buttons == {0, 1, 2}


def test_a_turn_that_runs_out_checks_if_that_is_free_and_otherwise_folds():
    match = sit_and_go(1000, 1000, 1000)
    match.expire()
    assert (match.at, match.seen(None)[1]["type"]) == (30_000, "folded")
    play(match, ["call"]).expire()
    assert match.seen(None)[1] == {"type": "checked", "seat": 2}


def test_any_raise_in_range_is_taken_and_logged_in_its_main_form():
    match = sit_and_go(1000, 1000)
    with pytest.raises(IllegalMove, match="raise 20 to 1000"):
        match.play(0, "raise 19")
    assert [match.play(0, "WAGER 37"), match.play(1, "allin")] == ["raise 37", "raise 1000"]


def test_the_next_hand_follows_the_pause_with_the_button_moved_on():
    match = play(sit_and_go(1000, 1000, 1000), ["fold", "fold"])
    assert (match.to_act, match.deadline, shown(match, "points")) == ((), 4000, [1000, 995, 1005])
    match.expire()
    assert shown(match, "hand")["positions"] == {"button": 1, "small": 2, "big": 0}


def test_the_blinds_double_every_eight_hands_until_the_small_one_covers_every_point():
    match, blinds = start(GAME), {}
    assert shown(match, "blinds_rise_at") == 9
    while shown(match, "hand")["number"] < 18:
        blinds[shown(match, "hand")["number"]] = shown(match, "hand")["blinds"]
        match.expire()
    assert [blinds[number] for number in (1, 8, 9, 16, 17)] == [
        [10, 20],
        [10, 20],
        [20, 40],
        [20, 40],
        [40, 80],
    ]
    match.game.deal(100, match.game.dealer.lineup.positions)
    assert (shown(match, "hand")["blinds"], shown(match, "blinds_rise_at")) == ([2560, 5120], None)


@pytest.mark.parametrize(("seats", "hands"), [(2, 124), (9, 210)])
def test_the_length_bound(seats, hands):
    assert start(GAME, seats).game.bound_ms() == hands * (4 * seats * 30_000 + 15_000)


@pytest.mark.parametrize(
    ("number", "result"), [(123, None), (124, Result((), "hand_limit", called_off=True))]
)
def test_a_match_that_outlasts_its_hands_is_called_off(number, result):
    match = start(GAME)
    match.game.deal(number, match.game.dealer.lineup.positions)
    play_passively(rig(match, "2c3d 2d3c", "As Ks Qs Js Ts"))
    assert match.result == result


def test_those_knocked_out_together_rank_by_their_points_before_the_hand():
    match = all_in(sit_and_go(1000, 200, 300, 200, 100), calls=4)
    assert match.result == Result((0,), "last_one_in", places=(1, 3, 2, 3, 5))
    assert shown(match, "places") == [1, 3, 2, 3, 5]
    assert shown(match, "points") == [1800, 0, 0, 0, 0]


def test_a_knocked_out_big_blind_leaves_a_dead_small_blind():
    match = play(sit_and_go(1000, 1000, 10, 1000, 1000), ["fold", "fold", "call", "fold"])
    play_passively(match)
    match.expire()
    assert shown(match, "hand")["positions"] == {"button": 1, "small": None, "big": 3}
    assert (match.to_act, shown(match, "points")) == ((4,), [1015, 995, 0, 990, 1000])
    with pytest.raises(IllegalMove, match="out of this match"):
        match.play(2, "fold")


def test_resigning_folds_at_once_keeps_the_turns_clock_and_takes_the_points_out_after_the_hand():
    match = sit_and_go(1000, 1000, 1000)
    turn = match.turn(0)
    match.play(2, "resign", at=5000)
    assert match.seen(None)[1:] == [{"type": "folded", "seat": 2, "in_turn": False}]
    assert (match.to_act, match.turn(0), match.deadline) == ((0,), turn, 30_000)
    play(match, ["fold"])
    assert (shown(match, "points"), shown(match, "places")) == ([1000, 1005, 0], [None, None, 3])


def test_one_who_resigns_all_in_is_not_folded_and_what_they_win_leaves_play():
    match = play(sit_and_go(100, 1000, 1000), ["allin"])
    match.play(0, "resign")
    play_passively(match)
    assert shown(match, "points") == [0, 900, 900]


def test_if_one_who_resigned_wins_every_point_the_best_place_takes_the_pot():
    match = play(sit_and_go(1000, 200, 300), ["allin", "call", "call"])
    match.play(0, "resign")
    play_passively(match)
    assert (match.result.winners, shown(match, "places")) == ((2,), [3, 2, 1])


def test_a_resignation_that_ends_the_match_shows_no_cards_and_no_seed():
    match = sit_and_go(1000, 1000)
    match.play(0, "resign")
    assert (match.result, shown(match, "places")) == (Result((1,), "resigned", places=(2, 1)), [2, 1])
    assert [player["cards"] for player in shown(match, "hand")["players"]] == [None, None]
    assert not match.game.reveals_seed


@pytest.mark.parametrize(
    "options", [{}, {"starting_points": 20}, {"starting_points": 25, "hands_per_level": 1}]
)
def test_every_point_stays_in_play_until_one_seat_has_them_all(options):
    for match in random_walk(start(GAME, 5, **options), 0):
        view = match.view(None)
        in_pots = 0 if view["hand"]["phase"] == "over" else sum(view["hand"]["pots"])
        assert sum(view["points"]) + in_pots == 5 * match.game.rules.starting_points
    assert [seat for seat, points in enumerate(view["points"]) if points] == list(match.result.winners)


def test_the_log_reads_as_a_hand_history():
    match = play(rig(sit_and_go(100, 100), "Kh8s Qs4d", "9c 7s 5h 5s 3c"), ["allin", "call"])
    texts = Library().texts("en", GAME)
    lines = [texts.log_line(event, ["Ann", "Bob"]) for event in play_passively(match)]
    assert list(filter(None, lines)) == [
        "Flop: 9♣ 7♠ 5♥.",
        "Turn: 5♠.",
        "River: 3♣.",
        "Ann has Pair of Fives.",
        "Bob has Pair of Fives.",
        "Ann wins 200 from the pot with Pair of Fives, King kicker.",
        "Bob is out, in place 2.",
        "The match ends: one player is left.",
    ]


@pytest.mark.parametrize("options", [{"players": 10}, {"starting_points": 19}, {"hands_per_level": 0}])
def test_a_setting_out_of_range_is_refused_by_name(options):
    with pytest.raises(ConfigError, match=next(iter(options))):
        start(GAME, **options)


def test_the_bot_beats_random_play():
    brain, wins = Catalog.bundled().module(GAME).brain, 0
    for number in range(60):
        match = start(GAME, 2, number)
        play_out(match, [brain, at_random], random.Random(number))
        wins += match.result.winners == (0,)
    assert wins >= 39
