"""The clock answers for every open escrow."""

from stakehall.messages.calls.clock import AskOverdue
from stakehall.messages.calls.table import Tick
from tests.simulation.hall import HOUR, MINUTE, SECOND, VirtualHall


def test_a_match_that_nobody_opens_or_looks_at_is_played_out_and_paid():
    hall = VirtualHall().start("wallet", "matchmaking")
    match, players = hall.match(stake=100)
    hall.stop("matchmaking")
    hall.wait(10 * SECOND)  # until its Begin has timed out
    hall.start("table")
    hall.wait(10 * SECOND)
    assert hall.commits(match) == []

    hall.start("clock")
    hall.wait(3 * MINUTE)

    assert hall.commits(match)[-1].result
    assert [player.wallet()[1] for player in players] == [0, 0]


def test_an_escrow_is_overdue_once_its_ticks_have_failed_for_a_minute(virtual_hall):
    hall = virtual_hall
    match, _ = hall.match(stake=100)
    hall.stop("table")
    hall.wait(MINUTE)
    assert match not in [each.match for each in hall.call(AskOverdue()).escrows]
    hall.wait(20 * SECOND)
    (overdue,) = [each for each in hall.call(AskOverdue()).escrows if each.match == match]
    assert (overdue.game, overdue.chips, "did not answer" in overdue.cause) == ("four_in_a_row", 200, True)

    hall.start("table")
    hall.wait(2 * SECOND)
    assert hall.call(AskOverdue()).escrows == []


def test_a_match_is_ticked_only_when_something_is_due(virtual_hall):
    hall, ticked = virtual_hall, []
    hall.edit("four_in_a_row", turn_time="1d")
    hall.network.on_answer.append(lambda call, *_: ticked.append(call.match) if type(call) is Tick else None)
    match, _ = hall.match()
    hall.wait(5 * SECOND)
    hall.idle(20 * HOUR)
    assert ticked.count(match) == 1
