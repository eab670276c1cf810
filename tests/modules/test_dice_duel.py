import pytest

from stakehall.engine import ConfigError
from tests.support.matches import play, start, start_where
from tests.support.trials import assert_range, kinds, load_dice

GAME = "dice_duel"


def duel(**options):
    """Seat 1 throws first."""
    return start_where(lambda match: match.to_act == (1,), GAME, **options)


def exchange(match, faces):
    """Waits out any pause, and throws for both."""
    if not match.to_act:
        match.expire()
    return play(load_dice(match, faces), ["throw", "throw"])


def test_the_larger_sum_beats_a_double_and_stays_on_show_through_the_pause():
    match = exchange(duel(), "44 63")
    view = match.view(None)
    assert [throw["dice"] for throw in view["throws"]] == [[6, 3], [4, 4]]
    assert (view["winner"], view["wins"], match.to_act, match.deadline) == (0, [1, 0], (), 2000)


def test_equal_sums_repeat_the_round_in_the_same_order():
    match = exchange(duel(), "61 43")
    assert (kinds(match), match.deadline) == (["thrown", "round_tied"], 2000)
    match.expire()
    view = match.view(None)
    assert (view["round"], view["wins"], view["throws"], match.to_act) == (1, [0, 0], [None, None], (1,))


@pytest.mark.parametrize("decider", ["66 11", "11 66"])
def test_the_other_seat_opens_the_next_round_whoever_won(decider):
    match = duel()
    for faces in "61 43", "22 13", decider:
        exchange(match, faces)
    match.expire()
    assert (match.view(None)["round"], match.to_act) == (2, (0,))


def test_the_rival_still_throws_against_twelve_and_may_tie():
    match = play(load_dice(duel(), "66 66"), ["throw"])
    assert (match.legal(0), match.view(None)["throws"][1]["total"]) == (["throw"], 12)
    assert play(match, ["throw"]).view(None)["wins"] == [0, 0]


def test_two_rounds_to_none_end_a_best_of_three_with_no_pause():
    match = exchange(exchange(duel(), "66 11"), "11 66")
    assert (match.result.winners, match.view(None)["wins"], match.deadline) == ((1,), [0, 2], None)


def test_a_throw_is_the_same_whenever_and_whether_the_seat_clicks():
    early, late, absent = duel(), duel(), duel()
    early.play(1, "throw", at=1)
    late.play(1, "throw", at=9999)
    absent.expire()
    assert early.view(None) == late.view(None) == absent.view(None)


def test_the_bound_is_23_exchanges():
    assert start(GAME).game.bound_ms() == 23 * 22_000


def test_best_of_is_odd_and_1_to_15():
    assert_range(GAME, "best_of", 1, 15)
    with pytest.raises(ConfigError, match="4 is even; write 3 or 5"):
        start(GAME, best_of=4)
