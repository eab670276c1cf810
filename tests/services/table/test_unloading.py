"""A match that waits long for a move is not kept in memory."""

from unittest.mock import patch

import pytest

from stakehall.messages.calls.table import Look
from stakehall.messages.snapshots import unpack_views
from stakehall.referee import replayed
from tests.simulation.hall import HOUR, MINUTE, SECOND, VirtualHall


@pytest.fixture
def hall():
    hall = VirtualHall()
    hall.edit("four_in_a_row", turn_time="1d")
    return hall.start()


def test_it_is_unloaded_each_time_and_comes_back_as_it_was(hall):
    match, mover = hall.match_and_mover()
    before = mover.move(match, "d", id="once")
    for _ in range(2):
        assert hall.is_loaded(match)
        hall.idle(3 * MINUTE)
        assert not hall.is_loaded(match)
        assert mover.look(match) == mover.move(match, "d", id="once") == before


def test_nobody_loses_on_time_while_its_log_cannot_be_read_as_from_an_archive_that_is_away(hall):
    match, mover = hall.match_and_mover()
    hall.idle(23 * HOUR)
    hall.faults.rates = {"fail a read": 1}
    hall.idle(HOUR - 10 * SECOND)
    hall.wait(2 * MINUTE)
    assert not hall.is_loaded(match)
    hall.faults.rates = {}
    hall.wait(10 * SECOND)
    assert mover.move(match, "d").moves == 1


def test_a_match_with_short_turns_stays_loaded(virtual_hall):
    virtual_hall.edit("four_in_a_row", turn_time="4m")
    match, _ = virtual_hall.match_and_mover()
    virtual_hall.idle(3 * MINUTE)
    assert virtual_hall.is_loaded(match)


def test_neither_a_start_nor_a_tick_nor_a_renewed_watch_loads_it(hall):
    match, _ = hall.match_and_mover()
    hall.idle(3 * MINUTE)
    assert hall.call(Look(match=match, viewer="", watch=True, has_version=1)).json == b""
    assert not hall.is_loaded(match)
    hall.restart()
    hall.wait(5 * SECOND)
    assert not hall.is_loaded(match)


def test_it_is_loaded_for_its_deadline_and_its_watchers_hear(hall):
    match, _ = hall.match_and_mover()
    pushed = []
    hall.network.on_push.append(lambda _, line: pushed.append(unpack_views(line)[0]))
    hall.call(Look(match=match, viewer="", watch=True))
    hall.idle(24 * HOUR - 3 * MINUTE)
    assert pushed == []

    hall.wait(3 * MINUTE)

    opened, expired = hall.commits(match)
    assert (expired.input.type, expired.at, pushed) == ("expired", opened.due, [match])


def test_a_paid_matchs_history_replays_its_log_once(virtual_hall):
    match, (ann, _) = virtual_hall.match()
    ann.move(match, "resign")
    before = ann.history(match)
    virtual_hall.wait(1000)
    virtual_hall.restart("table")

    with patch("stakehall_table.runner.replayed", wraps=replayed) as replay:
        assert ann.history(match) == before
    assert replay.call_count == 1
