import pytest

from tests.support.matches import play, start, start_where
from tests.support.trials import assert_range, assert_refused, kinds, load_dice, wins_against_random

GAME = "ludo"
YARD, HOME = -1, 56


def rolled(die, *out, seat=0):
    """`seat` has just rolled. `out` places each seat's first tokens; the rest are in the yard."""
    match = start_where(lambda match: match.to_act == (seat,), GAME, len(out))
    match.game.tokens = [[*progress, *[YARD] * 4][:4] for progress in out]
    return play(load_dice(match, str(die)), ["roll"])


def tokens(match, seat):
    return match.view(None)["tokens"][seat]


@pytest.mark.parametrize("starts", [[0, 26], [0, 13, 26], [0, 13, 26, 39]])
def test_start_squares_depend_on_the_seats_and_safe_squares_do_not(starts):
    view = start(GAME, len(starts)).view(None)
    assert (view["starts"], view["safe"]) == (starts, [0, 8, 13, 21, 26, 34, 39, 47])


def test_a_six_brings_the_first_token_to_its_start_at_once_and_rolls_again():
    match = rolled(6, [], [])
    assert (tokens(match, 0), match.legal(0)) == ([0, YARD, YARD, YARD], ["roll"])


def test_any_other_roll_leaves_a_full_yard_stuck():
    match = rolled(5, [], [])
    assert (kinds(match), match.to_act) == (["rolled", "stuck"], (1,))


def test_the_yard_is_one_choice_named_by_its_lowest_token():
    match = rolled(6, [10], [])
    assert match.legal(0) == ["move 0", "move 1"]
    for move in "move 2", "roll":
        assert_refused(match, 0, move)
    assert (tokens(play(match, ["move 1"]), 0), match.legal(0)) == ([10, 0, YARD, YARD], ["roll"])


def test_tokens_that_stand_together_are_one_choice():
    assert tokens(rolled(2, [YARD, 7, 7], []), 0) == [YARD, 9, 7, YARD]
    assert rolled(2, [7, 3, 7, 3], []).legal(0) == ["move 0", "move 1"]


@pytest.mark.parametrize(("die", "to_act"), [(4, (1,)), (5, (1,)), (6, (0,))])
def test_a_roll_past_home_moves_nothing(die, to_act):
    match = rolled(die, [HOME, HOME, HOME, 53], [])
    assert (tokens(match, 0)[3], match.to_act) == (53, to_act)


def test_the_exact_roll_with_the_last_token_wins():
    assert rolled(3, [HOME, HOME, HOME, 53], [], []).result.winners == (0,)


def test_a_rival_on_a_safe_square_stays():
    match = rolled(2, [8], [45], [], seat=1)
    assert (tokens(match, 0)[0], tokens(match, 1)[0]) == (8, 47)


def test_every_rival_token_on_the_square_goes_back_and_earns_no_roll():
    match = rolled(3, [5, 5, 4], [28], seat=1)
    assert (tokens(match, 0), match.to_act) == ([YARD, YARD, 4, YARD], (0,))
    assert kinds(match) == ["rolled", "moved", "captured", "captured"]


def test_the_home_lane_is_off_the_ring():
    match = rolled(2, [49], [25])
    assert (tokens(match, 0)[0], tokens(match, 1)[0]) == (51, 25)
    assert tokens(rolled(2, [51], [23], seat=1), 0)[0] == 51


def test_a_token_shares_its_start_square_with_a_rival():
    match = rolled(6, [], [26])
    assert (tokens(match, 0)[0], tokens(match, 1)[0]) == (0, 26)


def test_an_arrival_earns_no_roll():
    match = rolled(1, [55], [])
    assert (kinds(match), match.to_act) == (["rolled", "moved", "arrived"], (1,))


def test_there_is_no_limit_on_sixes():
    match = play(load_dice(rolled(6, [HOME, HOME, HOME, 0], []), "6666"), ["roll"] * 4)
    assert (tokens(match, 0)[3], match.to_act) == (30, (0,))


def test_a_time_out_moves_the_furthest_token_that_can_move():
    match = rolled(6, [YARD, 0, 20, 53], [])
    match.expire()
    assert tokens(match, 0) == [YARD, 0, 26, 53]


def test_a_resigned_seat_loses_its_tokens_and_its_roll():
    match = rolled(6, [10], [], [])
    match.play(0, "resign")
    view = match.view(None)
    assert (view["tokens"][0], view["roll"], view["options"], match.legal(1)) == ([], None, [], ["roll"])


def test_a_choice_stands_when_the_rival_it_would_capture_resigns():
    match = rolled(6, [10], [3], [])
    assert match.view(None)["options"][0]["captures"] == [[1, 0]]
    match.play(1, "resign", at=5000)
    assert match.deadline == 15_000
    assert kinds(play(match, ["move 0"])) == ["moved"]


def test_the_bound_is_600_turns_a_seat():
    assert start(GAME, 3).game.bound_ms() == 1800 * 15_000


def test_players_is_2_to_4():
    assert_range(GAME, "players", 2, 4)


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, matches=20) >= 14
