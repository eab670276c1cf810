"""Banks, increments and flags, and long turns that lose on time."""

from random import Random

import pytest

from stakehall.engine import Catalog, Match, MatchOver, Result
from stakehall.engine.terms.options import choose, offered

SEED = bytes(range(32))
HOUR = 3_600_000
CLOCKED = [module for module in Catalog.bundled() if "clock" in offered(module)]


def timed(game="four_in_a_row", seats=2, **options):
    """As a table's options, and not as config keys."""
    module = Catalog.bundled().module(game)
    chosen = choose(module, options | ({"first": "host"} if "first" in offered(module) else {}))
    return Match(module, chosen.rules, seats, SEED, terms=chosen.play_terms(is_free=True))


def test_a_move_costs_its_thinking_time_and_earns_the_increment():
    match = timed(clock="1m+2s")
    assert (match.clocks, match.deadline) == ([60_000, 60_000], 60_000)
    match.play(0, "a", at=25_000)  # longer than the game's own turn
    match.play(1, "b", at=25_500)
    assert (match.clocks, match.deadline) == ([37_000, 61_500], 62_500)
    assert timed().clocks is None


def test_a_flag_loses_and_a_move_exactly_on_it_is_too_late():
    match = timed(clock="10s")
    match.play(0, "a", at=9999)
    match.play(1, "a", at=12_000)
    with pytest.raises(MatchOver):
        match.play(0, "b", at=12_001)
    match.expire(at=15_000)
    assert (match.result, match.clocks, match.moves) == (Result((1,), "time", places=(2, 1)), [0, 7999], 2)


@pytest.mark.parametrize("options", [{"clock": "1m"}, {"turn_time": "1h"}])
@pytest.mark.parametrize(
    ("game", "moves", "result"),
    [
        ("four_in_a_row", [], Result((), "aborted", called_off=True)),
        ("four_in_a_row", ["a"], Result((), "aborted", called_off=True)),
        ("four_in_a_row", ["a", "a"], Result((1,), "time", places=(2, 1))),
        ("dice_duel", [], Result((), "aborted", called_off=True)),
        ("dice_duel", ["throw"], Result((0,), "time", places=(1, 2))),
        ("twenty_one", [], Result((1,), "time", places=(2, 1))),
        ("battleship", [], Result((), "abandoned", called_off=True)),
    ],
)
def test_running_out_aborts_only_until_everyone_has_moved_or_something_is_dealt(options, game, moves, result):
    match = timed(game, **options)
    for move in moves:
        match.play(match.to_act[0], move)
    match.expire()
    assert match.result == result


def test_a_turn_under_an_hour_or_one_that_the_host_did_not_choose_is_played_automatically():
    for match in (
        timed(turn_time="59m"),
        Match.start("four_in_a_row", seed=SEED, options={"turn_time": "2h"}),
    ):
        match.expire()
        assert (match.moves, match.result) == (1, None)


def test_a_long_turn_is_also_the_time_to_lay_a_fleet():
    assert timed("battleship", turn_time="1d").deadline == 24 * HOUR


def test_an_outage_leaves_a_bank_as_it_was():
    match = timed(clock="10s")
    match.resume(at=64_000, lost_ms=60_000)
    assert (match.clocks, match.deadline) == ([6000, 10_000], 70_000)


def test_seats_that_share_a_turn_each_run_their_own_bank_and_a_pause_costs_nothing():
    match = timed("rock_paper_scissors", clock="10s+1s")
    match.play(0, "rock", at=1000)
    match.play(1, "rock", at=4000)
    match.expire()
    assert (match.clocks, match.deadline_for(0), match.deadline_for(1)) == ([10_000, 7000], 16_000, 13_000)
    match.expire(at=20_000)
    assert (match.result, match.clocks) == (Result((0,), "time", places=(1, 2)), [3000, 0])


def test_with_more_seats_a_flag_takes_out_one_and_the_others_play_on():
    match = timed("liars_dice", 3, clock="10s")
    match.expire()
    assert (match.result, match.game.out) == (None, {0})
    while not match.result:
        match.expire()
    assert (len(match.result.winners), match.result.reason) == (1, "time")


def test_a_late_player_gets_a_whole_bank_and_drawing_a_card_earns_no_increment():
    match = timed("uno", clock="10s+5s")
    (seat,) = match.to_act
    match.play(seat, "pe", at=1000)
    assert (match.to_act, match.clocks[seat]) == ((seat,), 9000)
    match.play(seat, "pa", at=2000)
    assert (match.join(at=3000), match.clocks[seat], match.clocks[2]) == (2, 13_000, 10_000)


@pytest.mark.parametrize("module", CLOCKED, ids=lambda module: module.id)
@pytest.mark.parametrize("options", [{"clock": "1h+1m"}, {"turn_time": "2d"}])
def test_every_game_reaches_a_result_of_its_own_with_no_automatic_move_for_a_seat_that_is_in(module, options):
    chance = Random(module.id)
    for seats in module.config.rules.seat_counts[:2]:
        match = timed(module.id, seats, **options)
        while not match.result:
            if match.to_act and chance.random() > 0.02:
                seat = chance.choice(match.to_act)
                at = chance.randrange(match.at, match.due)
                match.play(seat, chance.choice(match.legal(seat)), at)
            else:
                match.expire()
            assert {
                each["seat"] for each in match.seen(None) if each["type"] == "automatic"
            } <= match.game.out
        assert match.result.reason not in ("time_limit", "resigned")
