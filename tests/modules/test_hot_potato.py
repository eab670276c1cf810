import pytest

from stakehall.engine import ConfigError, RandomStream
from tests.support.matches import seed, sent_to, start, start_where
from tests.support.trials import assert_range, assert_refused, kinds

GAME = "hot_potato"


def bomb(fuse, seats=3, **options):
    """Seat 0 holds it."""
    return start_where(
        lambda match: match.to_act == (0,), GAME, seats, min_fuse=fuse, max_fuse=fuse, **options
    )


@pytest.mark.parametrize("number", range(3))
def test_lighting_draws_the_holder_then_the_fuse_then_the_head_start(number):
    match, stream = start(GAME, 8, number, hold_limit="30s"), RandomStream(seed(number), "deal")
    assert match.to_act == (stream.below(8),)
    assert match.due == stream.between(10_000, 25_000)
    assert match.view(None)["ticking"]["gap_ms"] == 1000 - stream.between(0, 5000) // 30


def test_a_throw_to_oneself_or_to_a_seat_that_is_out_is_refused():
    match = bomb("10s")
    match.play(2, "resign")
    for move in "throw 0", "throw 2", "throw 3", "throw 01":
        assert_refused(match, 0, move)
    assert match.legal(0) == ["throw 1"]


def test_the_bomb_may_go_straight_back_once_it_is_caught():
    match = bomb("10s")
    match.play(0, "throw 2", at=1000)
    assert (match.view(None)["holder"], match.view(None)["thrower"], match.deadline) == (2, 0, 1500)
    assert_refused(match, 2, "throw 0", at=1499)
    match.expire()
    assert match.deadline == 4500
    match.play(2, "throw 0")
    assert match.view(None)["holder"] == 0


def test_a_bomb_in_the_air_blows_up_its_target_and_another_is_lit_after_the_pause():
    match = bomb("1200ms")
    match.play(0, "throw 2", at=1000)
    assert match.deadline == 1500
    match.expire()
    view = match.view(None)
    assert (match.at, view["out"], view["ticking"], match.deadline) == (1200, [2], None, 4200)
    match.expire()
    assert match.to_act in [(0,), (1,)]
    assert match.view(None)["ticking"]["burnt_ms"] == 0


def test_the_fuse_comes_before_a_move_or_the_hold_limit_of_the_same_millisecond():
    match = bomb("3s")
    assert_refused(match, 0, "throw 1", at=3000)
    match.expire()
    assert (match.seen(None), match.moves) == ([{"type": "exploded", "seat": 0}], 0)


def test_with_a_12s_fuse_and_nobody_moving_the_first_holder_wins():
    match, throws = bomb("12s", seats=2), []
    while not match.result:
        match.expire()
        throws += [match.at] * kinds(match).count("thrown")
    assert (throws, match.at, match.result.winners) == ([3000, 6500, 10_000], 12_000, (0,))
    assert match.game.reveals_seed


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_fuses_of_11s_and_24s_look_the_same_9s_in(viewer):
    short, long = matches = [bomb(fuse, hold_limit="10s") for fuse in ("11s", "24s")]
    for match in matches:
        match.game.head_start_ms = 3000
        match.play(0, "throw 1", at=9000)
    assert short.view(viewer)["ticking"]["gap_ms"] == 600
    for deadline in 9500, 19_500:
        assert (sent_to(short, viewer), short.seen(viewer)) == (sent_to(long, viewer), long.seen(viewer))
        assert short.deadline == deadline
        short.expire()
        long.expire()
    assert (short.view(viewer)["out"], long.view(viewer)["out"]) == ([1], [])


def test_the_ticks_come_no_closer_than_150ms():
    match = bomb("60s", hold_limit="60s")
    match.play(0, "throw 1", at=40_000)
    assert match.view(None)["ticking"]["gap_ms"] == 150


def test_the_fuse_does_not_burn_through_an_outage():
    match = bomb("2s")
    match.resume(60_000)
    assert (match.due, match.deadline, match.view(None)["ticking"]["lit_at"]) == (62_000, 63_000, 60_000)


def test_a_holder_that_resigns_takes_the_bomb_and_its_fuse_stays_secret():
    match = bomb("2s")
    match.play(0, "resign", at=1000)
    assert (kinds(match), match.view(None)["ticking"], match.due) == (["resigned", "carried_off"], None, 4000)
    match.expire()
    match.expire()
    assert (match.result.reason, match.game.reveals_seed) == ("last_one_in", False)


def test_the_bomb_burns_on_when_another_seat_resigns():
    match = bomb("2s")
    match.play(1, "resign", at=1000)
    assert (match.to_act, match.deadline, match.due) == ((0,), 3000, 2000)


def test_the_bound_is_a_whole_fuse_and_a_pause_for_each_loser():
    assert start(GAME, 8).game.bound_ms() == 7 * 28_000


def test_config_ranges():
    assert_range(GAME, "players", 2, 8)
    with pytest.raises(ConfigError, match="max_fuse: is below min_fuse"):
        start(GAME, max_fuse="9999ms")
