"""An outage costs no player a turn, and thinking time is never taken for an outage."""

import pytest

from stakehall.messages.records.notes import OUTAGE_KEY
from tests.simulation.hall import DAY, HOUR, MINUTE, SECOND, VirtualHall

GAME = "four_in_a_row"


def hall_with(turn_time, game=GAME, **settings):
    hall = VirtualHall(**settings)
    hall.edit(game, turn_time=turn_time)
    return hall.start()


def left(hall, match):
    """The time to the deadline, to compare within the few seconds between two marks."""
    return pytest.approx(hall.spectator.look(match).deadline - hall.now, abs=3 * SECOND)


def inputs(hall, match):
    return [commit.input.type for commit in hall.commits(match)]


def test_a_short_turn_starts_afresh_under_the_same_number(virtual_hall):
    hall = virtual_hall
    match, mover = hall.match_and_mover()
    before = mover.look(match)
    hall.wait(15 * SECOND)

    hall.restart("table")
    after = mover.look(match)

    assert [event["type"] for event in after.events] == ["resumed"]
    assert (after.version, after.moves, after.turn) == (before.version + 1, 0, before.turn)
    assert after.deadline == after.at + 20_000 > before.deadline + 15 * SECOND


def test_a_deadline_that_passed_during_an_outage_moves_for_nobody(virtual_hall):
    hall = virtual_hall
    match, _ = hall.match_and_mover()
    hall.restart("table", after_ms=5 * MINUTE)
    hall.wait(19 * SECOND)
    assert inputs(hall, match) == ["opened", "resumed"]
    hall.wait(2 * SECOND)
    assert inputs(hall, match) == ["opened", "resumed", "expired"]


def test_a_deadline_that_the_core_slept_through_moves_for_nobody(virtual_hall):
    match, _ = virtual_hall.match_and_mover()
    virtual_hall.scheduler.jump(23 * SECOND)
    virtual_hall.wait(SECOND)
    assert inputs(virtual_hall, match) == ["opened", "resumed"]


def test_deadlines_are_met_on_time_with_no_clock_service(virtual_hall):
    hall = virtual_hall
    hall.stop("clock")
    match, _ = hall.match_and_mover()
    hall.wait(21 * SECOND)
    opened, expired = hall.commits(match)
    assert (expired.input.type, expired.at) == ("expired", opened.due)


@pytest.mark.parametrize("cleanly", [True, False], ids=["stopped", "killed"])
def test_two_hours_of_thought_and_a_restart_leave_22_hours_of_a_day(cleanly):
    hall = hall_with("1d")
    match, mover = hall.match_and_mover()
    hall.idle(2 * HOUR)

    hall.restart(after_ms=100, cleanly=cleanly)

    assert (mover.look(match).state, left(hall, match)) == ("playing", 22 * HOUR)
    assert mover.move(match, "d").moves == 1


@pytest.mark.parametrize(("turn_time", "expected"), [("119s", 119 * SECOND), ("2m", MINUTE)])
def test_a_turn_of_two_minutes_or_more_keeps_what_it_had_left(turn_time, expected):
    hall = hall_with(turn_time)
    match, _ = hall.match_and_mover()
    hall.wait(MINUTE)
    hall.restart("table", after_ms=10 * MINUTE)
    assert left(hall, match) == expected


def test_a_partition_notes_that_it_serves_only_in_its_mark():
    hall = hall_with("1d")
    hall.match_and_mover()
    hall.wait(5 * SECOND)
    stream = hall.stream("table.0")
    pages = len(stream.messages)
    hall.wait(MINUTE)
    assert len(stream.messages) == pages
    assert 0 <= hall.now - stream.mark.at <= 3 * SECOND


def test_outages_are_stored_once_for_the_partition_and_taken_up_when_a_match_loads():
    hall = hall_with("1d")
    first, second = (hall.match_and_mover()[0] for _ in range(2))
    hall.idle(HOUR)

    hall.restart("table", after_ms=20 * MINUTE)
    hall.idle(HOUR)
    hall.restart("table", after_ms=30 * MINUTE)

    assert sum(len(page.records_of(OUTAGE_KEY)) for page in hall.stream("table.0").pages()) == 2
    assert left(hall, first) == 22 * HOUR
    assert hall.commits(first)[-1].input.lost_ms == pytest.approx(50 * MINUTE, abs=SECOND)
    assert (inputs(hall, first), inputs(hall, second)) == (["opened", "resumed"], ["opened"])


def test_an_outage_is_not_forgotten_if_the_first_start_after_it_cannot_store():
    hall = hall_with("1d")
    match, _ = hall.match_and_mover()
    hall.stop("table")
    hall.idle(5 * HOUR)
    hall.faults.rates = {"fail an append": 1}
    hall.start("table")
    hall.wait(5 * SECOND)
    hall.faults.rates = {}
    hall.wait(SECOND)
    assert left(hall, match) == DAY


@pytest.mark.parametrize(
    ("turn_time", "outage_ms", "state"),
    [
        ("20s", 59 * MINUTE, "playing"),
        ("20s", 61 * MINUTE, "called_off"),
        ("3h", 2 * HOUR, "playing"),
        ("3h", 4 * HOUR, "called_off"),
    ],
)
def test_a_match_is_refunded_after_an_outage_longer_than_both_the_limit_and_its_turn(
    turn_time, outage_ms, state
):
    hall = hall_with(turn_time)
    match, players = hall.match(stake=100)
    hall.spectator.look(match)

    hall.restart(after_ms=outage_ms)
    hall.wait(SECOND)

    assert [player.wallet() for player in players] == [(900, 100) if state == "playing" else (1000, 0)] * 2
    seen = hall.spectator.look(match)
    assert (seen.state, seen.result and seen.result.reason) == (
        state,
        None if state == "playing" else "outage",
    )


def test_two_outages_under_the_limit_do_not_add_up_to_one_over_it():
    hall = hall_with("70m", max_outage="50m")
    match, _ = hall.match_and_mover()
    for _ in range(2):
        hall.restart("table", after_ms=40 * MINUTE)
    assert left(hall, match) == 70 * MINUTE


def test_a_pause_between_long_turns_is_no_reason_to_call_a_match_off():
    hall = hall_with("1d", "rock_paper_scissors")
    match, (ann, bob) = hall.match("rock_paper_scissors")
    ann.move(match, "rock")
    assert bob.move(match, "paper").to_act == []
    hall.restart(after_ms=2 * HOUR)
    hall.wait(3 * SECOND)
    assert ann.look(match).to_act == [0, 1]
