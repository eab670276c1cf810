from functools import partial

import pytest

from stakehall.engine import IllegalMove
from tests.support import shedding
from tests.support.matches import play, start, start_where
from tests.support.shedding import A, B, C, counts
from tests.support.trials import wins_against_random

GAME = "pick_a_card"
table = partial(shedding.table, game=GAME)


def test_a_penalty_is_drawn_at_once_and_nothing_stacks():
    match = play(table("y+2 b1", "b+2 y+2"), ["pl y+2"])
    assert (counts(match), match.to_act) == ([1, 4, 2, 2], (C,))


def test_a_wild_four_goes_on_anything_and_waits_only_for_its_colour():
    match = play(table("w+4 y1"), ["pl w+4"])
    assert (counts(match), match.to_act) == ([1, 2, 2, 2], (A,))
    play(match, ["co g"])
    assert (counts(match), match.to_act) == ([1, 6, 2, 2], (C,))
    with pytest.raises(IllegalMove):
        match.play(C, "ch")


def test_only_the_drawn_card_may_be_played_after_drawing():
    assert play(table("y3 b1", pile="y7"), ["pe"]).legal(A) == ["pl y7", "pa"]
    assert play(table("y3 b1", pile="g7"), ["pe"]).legal(A) == ["pa"]


def test_a_first_draw_two_is_drawn_by_the_seat_after_the_dealer():
    match = start_where(lambda match: match.game.top.endswith("+2"), GAME, 3)
    dealer = match.view(None)["dealer"]
    assert (counts(match)[(dealer + 1) % 3], match.to_act) == (9, ((dealer + 2) % 3,))


def test_the_end_shows_every_hand_and_no_score():
    match = play(table("y+2", "g1", seats=2, pile="r1 r2"), ["pl y+2"])
    assert (match.result.winners, match.view(B)["hands"]) == ((A,), [[], ["r1", "r2", "g1"]])
    assert "score" not in match.view(None)


def test_there_is_no_late_joining_start_delay_or_host_option():
    match = start(GAME)
    rules = match.game.rules
    assert (rules.allows_late_join, rules.start_delay_ms, rules.host_options) == (False, None, {})
    with pytest.raises(IllegalMove, match="no late joining"):
        match.join()


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, 20) >= 17
