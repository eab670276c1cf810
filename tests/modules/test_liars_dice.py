import pytest

from tests.support.matches import play, start, start_where
from tests.support.trials import assert_range, wins_against_random

GAME = "liars_dice"


def table(*cups, **options):
    """Seat 0 opens, over these cups."""
    match = start_where(lambda match: match.to_act == (0,), GAME, len(cups), **options)
    match.game.cups = [list(cup) for cup in cups]
    match.game.counts = [len(cup) for cup in cups]
    return match


def test_a_bid_must_beat_the_last():
    legal = set(play(table([1] * 5, [2] * 5), ["bid 3 5"]).legal(1))
    assert {"bid 3 6", "bid 4 1", "liar"} <= legal
    assert not {"bid 3 5", "bid 3 4", "bid 2 6", "bid 11 1"} & legal


def test_the_opener_must_bid_and_the_highest_bid_must_be_challenged():
    match = table([1] * 5, [2] * 5)
    assert "liar" not in match.legal(0)
    assert play(match, ["bid 10 6"]).legal(1) == ["liar"]


@pytest.mark.parametrize(
    ("cups", "bid", "wild_ones", "found", "loser"),
    [
        ([[5, 5, 3], [2, 5]], "bid 3 5", False, 3, 1),
        ([[1, 1, 5], [2, 5]], "bid 3 5", False, 2, 0),
        ([[1, 1, 5], [2, 5]], "bid 3 5", True, 4, 1),
        ([[1, 1, 5], [2, 5]], "bid 3 1", True, 2, 0),
    ],
)
def test_a_challenge_lifts_the_cups_and_the_loser_opens(cups, bid, wild_ones, found, loser):
    match = play(table(*cups, wild_ones=wild_ones), [bid, "liar"])
    view = match.view(None)
    assert (view["cups"], view["showdown"]["found"], view["showdown"]["loser"]) == (cups, found, loser)
    assert view["wild_ones"] == wild_ones
    assert view["counts"][loser] == len(cups[loser]) - 1
    assert (match.to_act, match.deadline) == ((), 4000)
    match.expire()
    assert (match.to_act, match.view(None)["cups"]) == ((loser,), [None, None])


def test_the_next_seat_opens_for_a_loser_that_is_out_and_sees_no_cup():
    match = play(table([5], [2], [3]), ["bid 1 5", "liar"])
    match.expire()
    assert match.to_act == (2,)
    assert match.view(1)["cups"] == [None, [], None]


def test_the_last_seat_with_dice_wins_and_the_seed_may_be_shown():
    match = play(table([5], [2]), ["bid 1 5", "liar"])
    assert (match.result.winners, match.game.reveals_seed) == ((0,), True)


def test_resigning_in_mid_round_voids_it_for_good():
    match = play(table([5], [2], [3]), ["bid 1 5"])
    match.play(1, "resign")
    assert [event["type"] for event in match.seen(None)] == ["resigned", "round_voided", "shaken"]
    assert (match.to_act, match.view(None)["bids"], match.view(None)["counts"]) == ((2,), [], [1, 0, 1])
    assert play(match, ["bid 2 6", "liar"]).result
    assert not match.game.reveals_seed


def test_resigning_in_the_pause_only_removes_the_seat():
    match = play(table([5, 5], [2, 2], [3, 3]), ["bid 1 5", "liar"])
    match.play(2, "resign", at=1000)
    assert (match.to_act, match.deadline) == ((), 4000)
    match.expire()
    assert (match.to_act, match.view(None)["counts"]) == ((1,), [2, 1, 0])


def test_time_outs_open_with_the_least_bid_and_then_challenge():
    match = table([5, 5], [2, 2])
    match.expire()
    assert match.view(None)["bids"] == [{"seat": 0, "quantity": 1, "face": 1}]
    match.expire()
    assert match.view(None)["showdown"]["challenger"] == 1


def test_the_bound_is_333_turns_and_9_pauses_for_two():
    assert start(GAME).game.bound_ms() == 333 * 30_000 + 9 * 4000


@pytest.mark.parametrize(("key", "least", "most"), [("players", 2, 6), ("dice", 1, 6)])
def test_config_ranges(key, least, most):
    assert_range(GAME, key, least, most)


def test_the_largest_table_can_bid_all_its_dice():
    match = start(GAME, 6, dice=6)
    assert match.legal(match.to_act[0])[-1] == "bid 36 6"


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, matches=20) >= 18
