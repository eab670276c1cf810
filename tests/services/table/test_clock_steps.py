"""A step of the wall clock is no outage, and freezes nothing."""

import pytest

from stakehall.messages.names import room_id
from tests.simulation.hall import DAY, HOUR, MINUTE, SECOND, VirtualHall

ROOM = room_id("MonteCarlo")
STEPS = pytest.mark.parametrize("step_ms", [-HOUR, 2 * HOUR], ids=["back", "forward"])


def slow_hall():
    hall = VirtualHall()
    hall.edit("four_in_a_row", turn_time="1d")
    return hall.start()


def left(hall, match):
    return pytest.approx(hall.spectator.look(match).deadline - hall.now, abs=3 * SECOND)


def assert_the_turn_runs_out_in_time(hall, match):
    seen = hall.spectator.look(match)
    assert seen.state == "playing"
    assert 0 < seen.deadline - hall.now <= 20 * SECOND
    hall.wait(seen.deadline - hall.now - SECOND)
    assert hall.spectator.look(match).moves == seen.moves
    hall.wait(2 * SECOND)
    assert hall.spectator.look(match).moves == seen.moves + 1
    times = [commit.at for commit in hall.commits(match)]
    assert times == sorted(times)


@STEPS
@pytest.mark.parametrize("restarts", [False, True])
def test_play_goes_on_and_stored_times_never_fall(virtual_hall, step_ms, restarts):
    hall = virtual_hall
    match, mover = hall.match_and_mover()
    hall.wait(5 * SECOND)

    hall.step_clock(step_ms)
    hall.wait(SECOND)
    if restarts:
        hall.restart(cleanly=False)

    assert_the_turn_runs_out_in_time(hall, match)
    assert_the_turn_runs_out_in_time(hall, match)
    assert mover.move(match, "d").moves == 3


@STEPS
def test_a_long_turn_neither_gains_nor_loses(step_ms):
    hall = slow_hall()
    match, _ = hall.match_and_mover()
    hall.idle(3 * HOUR)
    hall.step_clock(step_ms)
    assert left(hall, match) == 21 * HOUR
    hall.step_clock(-step_ms)
    hall.idle(HOUR)
    assert left(hall, match) == 20 * HOUR


def test_a_step_back_across_a_stop_is_no_outage(virtual_hall):
    hall = virtual_hall
    match, _ = hall.match_and_mover()
    hall.stop()
    hall.step_clock(-DAY)
    hall.start()
    assert hall.commits(match)[-1].input.lost_ms < SECOND
    assert_the_turn_runs_out_in_time(hall, match)


def test_a_step_forward_across_a_stop_is_an_outage(virtual_hall):
    hall = virtual_hall
    match, mover = hall.match_and_mover()
    hall.stop()
    hall.step_clock(2 * HOUR)
    hall.start()
    assert (mover.look(match).result.reason, mover.wallet()) == ("outage", (1000, 0))


@pytest.mark.parametrize("while_stopped", [False, True])
def test_an_idle_room_whose_last_time_is_now_in_the_future_deals_and_counts_down(virtual_hall, while_stopped):
    hall = virtual_hall
    ann, bob = hall.players(2)
    if while_stopped:
        hall.stop("table")
    hall.step_clock(-HOUR)
    hall.start("table")

    ann.move(ROOM, "sit")
    bob.move(ROOM, "sit")
    hall.wait(5 * SECOND)

    seen = ann.look(ROOM)
    assert seen.to_act
    assert 0 < seen.deadline - hall.now <= 30 * SECOND
    hall.wait(31 * SECOND)
    assert ann.look(ROOM).moves > seen.moves
    later = ann.move(ROOM, "away")
    countdowns = [seat["stands_at"] - hall.now for seat in later.view["seats"] if seat and seat["stands_at"]]
    assert countdowns
    assert all(0 < left_ms <= 10 * MINUTE for left_ms in countdowns)


def test_a_time_stored_in_the_future_holds_up_no_turn_even_if_no_step_was_seen(virtual_hall):
    """As when a store is migrated or restored on a machine whose clock is behind."""
    hall = virtual_hall
    match, _ = hall.match_and_mover()
    hall.stop()
    hall.step_clock(-HOUR)
    stream = hall.stream("table.0")
    stream.mark = stream.mark.model_copy(update={"at": hall.now})
    hall.start()
    assert_the_turn_runs_out_in_time(hall, match)
