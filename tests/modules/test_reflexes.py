import random

import pytest

from stakehall.engine import ConfigError
from stakehall.engine.selfplay import play_out
from tests.support.matches import code, sent_to, start
from tests.support.trials import assert_range, assert_refused, kinds

GAME = "reflexes"


def lit():
    match = start(GAME)
    match.expire()
    return match


def test_a_click_1ms_before_the_light_is_a_false_start():
    match = start(GAME)
    match.play(0, "click", at=match.due - 1)
    view = match.view(None)
    assert (view["phase"], view["clicker"], view["wins"]) == ("false_start", 0, [0, 1])
    assert (match.to_act, match.deadline) == ((), match.at + 2000)


@pytest.mark.parametrize("reaction_ms", [0, 237, 2999])
def test_a_click_from_the_very_millisecond_of_the_light_wins(reaction_ms):
    match = start(GAME)
    match.play(1, "click", at=match.due + reaction_ms)
    assert (match.view(None)["wins"], match.view(None)["reactions_ms"]) == ([0, 1], [[], [reaction_ms]])


def test_a_reaction_counts_from_when_the_light_was_really_lit():
    match = start(GAME)
    match.expire(at=match.due + 500)
    match.play(0, "click", at=match.at + 200)
    assert match.view(None)["reactions_ms"] == [[200], []]


def test_the_second_click_of_one_millisecond_is_refused_at_no_cost():
    match = lit()
    match.play(1, "click")
    assert_refused(match, 0, "click", at=match.at)
    assert match.view(None)["wins"] == [0, 1]


@pytest.mark.parametrize("late_ms", [0, 1999])
def test_a_click_as_the_light_ends_or_in_the_pause_is_refused(late_ms):
    match = lit()
    assert_refused(match, 0, "click", at=match.deadline + late_ms)


def test_a_round_without_a_click_scores_nothing_and_is_played_again():
    match = lit()
    match.expire()
    assert (kinds(match), match.view(None)["phase"], match.moves) == (["round_tied"], "missed", 0)
    match.expire()
    assert (match.view(None)["phase"], match.view(None)["wins"], match.to_act) == ("dark", [0, 0], (0, 1))


def test_a_false_start_can_lose_the_match():
    match = start(GAME)
    for _ in range(2):
        match.play(1, "click", at=match.due)
        match.expire()
    match.play(0, "click")
    assert match.result.winners == (1,)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_nothing_sent_in_the_dark_depends_on_the_wait_even_after_an_outage(viewer):
    one, other = start(GAME, number=1), start(GAME, number=2)
    assert one.due != other.due
    for _ in range(2):
        assert (sent_to(one, viewer), one.seen(viewer)) == (sent_to(other, viewer), other.seen(viewer))
        assert (one.deadline, one.to_act) == (None, (0, 1))
        one.resume(60_000)
        other.resume(60_000)


def test_the_light_shows_a_deadline_and_changes_no_turn():
    match = start(GAME)
    for _ in range(3):
        assert match.deadline is None
        turns = match.turn(0), match.turn(1)
        match.expire()
        assert (match.turn(0), match.turn(1), match.deadline) == (*turns, match.at + 3000)
        match.expire()
        match.expire()
        assert match.turn(0) > turns[0]
        assert match.turn(1) > turns[1]


def test_each_round_draws_its_own_wait_with_both_ends_included():
    match, waits = start(GAME, min_wait="2000ms", max_wait="2002ms"), set()
    for _ in range(15):
        waits.add(match.due - match.at)
        for _ in range(3):
            match.expire()
    assert waits == {2000, 2001, 2002}


def test_a_match_without_a_click_is_called_off_a_minute_past_its_176s():
    match = start(GAME)
    while not match.result:
        match.expire()
    assert (match.result.called_off, match.result.winners, match.at) == (True, (), 236_000)


def test_config_ranges():
    assert_range(GAME, "wins_needed", 1, 10)
    assert start(GAME, min_wait="6s").due == 6000
    with pytest.raises(ConfigError, match="max_wait: is below min_wait"):
        start(GAME, min_wait="6001ms")


def test_the_bot_waits_for_the_light_and_is_no_faster_than_a_person():
    match = start(GAME)
    play_out(match, [code(GAME, "bot").choose] * 2, random.Random(0))
    view = match.view(None)
    assert [len(times) for times in view["reactions_ms"]] == view["wins"]
    assert min(time_ms for times in view["reactions_ms"] for time_ms in times) >= 250
