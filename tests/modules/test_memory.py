import pytest

from stakehall.engine import ConfigError
from tests.support.matches import play, start, start_where
from tests.support.trials import assert_range, assert_refused, kinds, wins_against_random

GAME = "memory"
SQUARES = [f"{column}{row}" for row in "1234" for column in "abcdef"]


def in_order():
    """Seat 0 starts, and the pairs lie side by side: a1 with b1, c1 with d1, and so on."""
    match = start_where(lambda match: match.to_act == (0,), GAME)
    match.game.faces.sort()
    return match


def test_every_face_is_dealt_twice_and_shuffled():
    faces = start(GAME).game.faces
    assert faces != sorted(faces) == sorted([*range(12)] * 2)


def test_a_tile_cannot_pair_with_itself():
    match = play(in_order(), ["a1"])
    assert_refused(match, 0, "a1")
    assert match.view(None)["faces"] == [0] + [None] * 23


def test_a_pair_stays_up_and_earns_another_try_with_no_pause():
    match = play(in_order(), ["a1", "b1"])
    view = match.view(None)
    assert (view["faces"][:3], view["owners"][:3], view["scores"]) == ([0, 0, None], [0, 0, None], [1, 0])
    assert match.legal(0) == SQUARES[2:]


def test_a_miss_stays_up_through_a_pause_in_which_nobody_may_flip():
    match = play(in_order(), ["a1", "c1"])
    view = match.view(None)
    assert (view["faces"][:3], view["up"], match.deadline) == ([0, None, 1], ["a1", "c1"], 1500)
    for seat in 0, 1:
        assert_refused(match, seat, "f4", at=1499)


def test_after_the_pause_neither_face_is_shown_and_the_rival_acts():
    match = play(in_order(), ["a1", "c1"])
    match.expire()
    for viewer in 0, 1, None:
        assert match.view(viewer) == in_order().view(viewer) | {"seat": 1}
    assert match.legal(1) == SQUARES


def test_a_time_out_flips_one_more_tile_and_a_match_scores_as_usual():
    match = play(in_order(), SQUARES[:-1])
    match.expire()
    assert kinds(match) == ["automatic", "flipped", "paired", "ended"]
    assert (match.view(None)["scores"], match.result.winners) == ([12, 0], (0,))


def test_a_time_out_knows_nothing_of_the_faces():
    one, other = in_order(), in_order()
    other.game.faces[1:] = other.game.faces[:0:-1]
    for match in one, other:
        play(match, ["a1"]).expire()
    assert one.seen(None)[1]["square"] == other.seen(None)[1]["square"]


def test_the_last_two_tiles_still_take_two_moves_each_on_a_fresh_clock():
    match = play(in_order(), SQUARES[:-2])
    match.play(0, "e4", at=5000)
    assert (match.result, match.legal(0), match.deadline) == (None, ["f4"], 20_000)


def test_six_pairs_each_is_a_draw():
    match = play(in_order(), [*SQUARES[:12], "a3", "c3"])
    match.expire()
    play(match, SQUARES[12:])
    assert (match.view(None)["scores"], match.result.winners, match.game.reveals_seed) == ([6, 6], (), True)


def test_resigning_shows_no_tile():
    match = in_order()
    match.play(0, "resign")
    assert (match.view(None)["faces"], match.game.reveals_seed) == ([None] * 24, False)


def test_the_bound_is_626_tries():
    assert start(GAME).game.bound_ms() == 626 * 31_500


def test_the_sides_are_2_to_6_and_leave_no_tile_over():
    for key in "rows", "columns":
        assert_range(GAME, key, 2, 6)
    with pytest.raises(ConfigError, match="leaves a tile over"):
        start(GAME, rows=3, columns=5)


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, matches=10) == 10
