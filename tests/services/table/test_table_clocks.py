"""Clocks and long turns in the table service: what the hall's own delays cost a player."""

import pytest

from stakehall.messages.calls.table import AskTurn, Move
from tests.simulation.hall import DAY, HOUR, MINUTE, SECOND
from tests.simulation.shell import SimulatedShell


def begun(hall, **options):
    """A match in which both have moved, and the host is to move."""
    match, (ann, bob) = hall.match(options={"first": "host", **options})
    ann.move(match, "a")
    return match, ann, bob, bob.move(match, "a")


def left_ms(hall, seen):
    return seen.clocks[seen.to_act[0]] - (hall.now - seen.at)


def test_a_flag_falls_on_time_and_the_pot_is_paid(virtual_hall):
    match, ann, bob, before = begun(virtual_hall, clock="5s")
    virtual_hall.wait(6 * SECOND)
    seen = ann.look(match)
    assert (seen.at, seen.result.reason, seen.result.winners) == (before.deadline, "time", [1])
    assert bob.wallet() == (990 + seen.result.payouts[1], 0)


def test_an_outage_costs_nothing_and_keeps_an_offer_open(virtual_hall):
    match, ann, bob, _ = begun(virtual_hall, clock="10s")
    virtual_hall.wait(4 * SECOND)
    had_ms = left_ms(virtual_hall, bob.move(match, "offer draw"))
    virtual_hall.restart(after_ms=MINUTE)
    assert left_ms(virtual_hall, ann.look(match)) == pytest.approx(had_ms, abs=100)
    assert ann.move(match, "accept draw").result.payouts == [10, 10]


def test_a_long_outage_spares_a_clock_that_is_longer_still(virtual_hall):
    long, short = (begun(virtual_hall, clock=clock)[0] for clock in ("3h", "30m"))
    virtual_hall.restart(after_ms=2 * HOUR)
    assert [virtual_hall.spectator.look(each).state for each in (long, short)] == ["playing", "called_off"]


@pytest.mark.parametrize("stall_ms", [SECOND, 4 * SECOND])
def test_a_slow_write_costs_neither_the_mover_nor_the_rival(virtual_hall, monkeypatch, stall_ms):
    hall, append = virtual_hall, SimulatedShell._append
    match, ann, bob, before = begun(hall, clock="3s")
    had_ms = left_ms(hall, before)
    with monkeypatch.context() as slow:
        slow.setattr(SimulatedShell, "_append", lambda *turn: hall.scheduler.after(stall_ms, append, *turn))
        answers = hall.send(Move(match=match, player=ann.name, id="slow", move="b"))
        hall.wait(10)
    hall.scheduler.run(5 * SECOND, lambda: answers)
    hall.wait(20)

    seen = bob.look(match)
    assert seen.clocks[0] == pytest.approx(had_ms, abs=5)
    assert left_ms(hall, seen) == pytest.approx(before.clocks[1], abs=60)


def test_a_move_is_timed_as_it_arrives_however_long_its_match_takes_to_load(virtual_hall, monkeypatch):
    hall, read = virtual_hall, SimulatedShell._read
    match, ann, _, before = begun(hall, clock="1h")
    hall.idle(3 * MINUTE)
    assert not hall.is_loaded(match)
    monkeypatch.setattr(SimulatedShell, "_read", lambda *page: hall.scheduler.after(500, read, *page))
    had_ms = left_ms(hall, before)
    assert ann.move(match, "b").clocks[0] == pytest.approx(had_ms, abs=5)


def test_a_game_over_days_sleeps_through_restarts_with_its_time_and_is_then_lost(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall.messages.packed.CHUNK_ENTRIES", 1)
    hall = virtual_hall
    match, ann, _, before = begun(hall, turn_time="3d")
    for _ in range(2):
        hall.idle(DAY)
        hall.restart(after_ms=5 * HOUR)
        assert hall.core("table").index.asleep.packed == 1
    deadline = hall.call(AskTurn(match=match)).deadline
    assert deadline == pytest.approx(before.deadline + 10 * HOUR, abs=200)

    hall.idle(deadline - hall.now - 10 * MINUTE)
    assert hall.call(AskTurn(match=match)).to_act == (ann.name,)
    assert not hall.is_loaded(match)
    hall.wait(11 * MINUTE)
    last = hall.commits(match)[-1]
    assert (last.at, last.result.reason, last.result.winners) == (deadline, "time", (1,))


def test_only_so_many_games_over_days_stay_loaded(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall_table.sleep.LONG_WAITS_LOADED", 2)
    games = [begun(virtual_hall, turn_time="1d") for _ in range(4)]
    assert [virtual_hall.is_loaded(match) for match, *_ in games] == [False, False, True, True]
    match, ann, _, _ = games[0]
    assert ann.move(match, "b").moves == 3


def test_more_games_than_may_stay_loaded_can_be_loading_at_once(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall_table.sleep.LONG_WAITS_LOADED", 1)
    games = [begun(virtual_hall, turn_time="1d") for _ in range(4)]
    moves = [Move(match=match, player=ann.name, id="next", move="b") for match, ann, *_ in games]
    assert [shown.version for shown in virtual_hall.together(*moves)] == [4] * 4
