"""Tables, invitations and tickets for games over days wait as long as a turn, with or without their host."""

import pytest

from stakehall.messages.calls.lobby import PlaceStanding, Withdraw
from stakehall.messages.records.lobby import StandingTerms
from stakehall_matchmaking.tickets import REMEMBERED_MS
from tests.simulation.hall import SECOND, refusal

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
DAYS = {"turn_time": "3d"}


@pytest.mark.parametrize(
    ("options", "long_ms"),
    [
        ({}, None),
        ({"turn_time": "59m"}, None),
        ({"clock": "2h+30s"}, None),
        ({"turn_time": "1h"}, HOUR),
        ({"turn_time": "14d"}, 14 * DAY),
        ({"clock": "2d+12h"}, 2 * DAY),
    ],
)
def test_a_table_an_invitation_and_a_ticket_wait_as_long_as_a_long_turn(virtual_hall, options, long_ms):
    ann, bob = virtual_hall.players(2)
    tables = [ann.open_table("chess", options=options, invite=invite) for invite in ([], [bob])]
    ticket = ann.take_ticket("chess", options=options)
    waits = [table.expires_at - table.opened_at for table in tables] + [ticket.expires_at - ticket.queued_at]
    assert waits == ([long_ms] * 3 if long_ms else [30 * MINUTE, 5 * MINUTE, 5 * MINUTE])


def test_they_outlive_a_logout_and_a_restart_and_then_expire(virtual_hall):
    hall, (ann, bob) = virtual_hall, virtual_hall.players(2)
    table, ticket = (
        ann.open_table("chess", options=DAYS, invite=[bob]),
        ann.take_ticket("chess", options=DAYS),
    )
    brief_table, brief_ticket = ann.open_table("chess"), ann.take_ticket("chess")
    hall.call(Withdraw(player=ann.name, but_over_days=True))
    assert (ann.table(brief_table.id).state, ann.ticket(brief_ticket.id).state) == ("closed", "cancelled")

    hall.restart("matchmaking")
    hall.idle(3 * DAY - HOUR)
    hall.wait(SECOND)
    assert [each.id for each in bob.engagements().invitations] == [table.id]
    assert ann.ticket(ticket.id).state == "waiting"
    hall.idle(HOUR)
    hall.wait(SECOND)
    assert (ann.table(table.id).cause, ann.ticket(ticket.id).state) == ("expired", "expired")


def test_a_ban_or_an_erasure_withdraws_them_too(virtual_hall):
    ann = virtual_hall.player()
    table, ticket = ann.open_table("chess", options=DAYS), ann.take_ticket("chess", options=DAYS)
    virtual_hall.call(Withdraw(player=ann.name))
    assert (ann.table(table.id).state, ann.ticket(ticket.id).state) == ("closed", "cancelled")


@pytest.mark.parametrize(
    ("options", "starts"),
    [
        (DAYS, True),
        ({"clock": "1d"}, True),
        ({"turn_time": "2m"}, True),
        ({"turn_time": "119s"}, False),
        ({"clock": "2h"}, False),
    ],
)
def test_whether_a_staked_match_starts_without_its_host_goes_by_its_own_terms(virtual_hall, options, starts):
    ann, bob, cat, dan = virtual_hall.players(4)
    for player in (ann, cat):
        player.open_socket()
    table, ticket = (
        ann.open_table("chess", 50, options=options),
        cat.take_ticket("chess", 50, options=options),
    )
    ann.has_socket = cat.has_socket = False
    virtual_hall.wait(17 * SECOND)

    dan.take_ticket("chess", 50, options=options)
    assert [bool(bob.join(table.id).match), bool(cat.ticket(ticket.id).match)] == [starts] * 2


def test_a_match_in_one_sitting_and_a_wait_over_days_leave_each_other_alone(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    long, brief = ann.take_ticket("chess", options=DAYS), ann.take_ticket("reversi")
    bob.join(ann.open_table("gomoku", options=DAYS).id)
    ann.take_ticket("checkers", options=DAYS)
    assert cat.take_ticket("checkers", options=DAYS) and len(ann.engagements().matches) == 2
    assert [ann.ticket(each.id).state for each in (long, brief)] == ["waiting", "waiting"]

    bob.join(ann.open_table("gomoku").id)
    assert [ann.ticket(each.id).state for each in (long, brief)] == ["waiting", "cancelled"]


def test_a_rematch_and_a_standing_tables_seat_wait_as_long(virtual_hall):
    match, (ann, _) = virtual_hall.match(options=DAYS)
    ann.move(match, "resign")
    terms = StandingTerms(game="chess", stake=0, seats=2, options=DAYS)
    standing = virtual_hall.call(PlaceStanding(name="slow", terms=terms))
    for table in (ann.rematch(match), ann.join(standing.id)):
        assert table.expires_at - virtual_hall.now == pytest.approx(3 * DAY, abs=SECOND)


def test_a_game_that_starts_by_itself_first_waits_for_everyone_invited(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    virtual_hall.edit("uno", start_delay="5s")
    table = bob.join(ann.open_table("uno", seats=3, options=DAYS, invite=[bob, cat]).id)
    virtual_hall.idle(2 * DAY)
    virtual_hall.wait(SECOND)
    assert ann.table(table.id).state == "open"
    virtual_hall.idle(DAY)
    virtual_hall.wait(SECOND)
    assert ann.table(table.id).state == "playing"


def test_a_ticket_that_waits_for_days_keeps_no_other_in_memory(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall_matchmaking.tickets.MOST_ENDED_OVER_DAYS", 1)
    ann = virtual_hall.player()
    waiting, brief = ann.take_ticket("chess", options=DAYS), ann.take_ticket("chess")
    older, newer = (ann.cancel_ticket(ann.take_ticket("gomoku", options=DAYS).id) for _ in range(2))
    virtual_hall.idle(5 * MINUTE + REMEMBERED_MS)
    virtual_hall.wait(SECOND)
    assert [ann.ticket(each.id).state for each in (waiting, newer)] == ["waiting", "cancelled"]
    assert [refusal(ann.ticket, each.id).code for each in (brief, older)] == ["not_found"] * 2
