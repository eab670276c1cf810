"""Open tables, invitations and the lists."""

import pytest

from stakehall.messages.calls.lobby import JoinTable
from stakehall_matchmaking.funds import Funds
from tests.simulation.hall import HOUR, MINUTE, SECOND, VirtualHall, refusal


def test_tables_are_listed_newest_first_by_filter_and_private_ones_never(virtual_hall):
    ann, bob = virtual_hall.players(2)
    low, high = ann.open_table("ludo", 771, seats=3), ann.open_table("chess", 779)
    ann.open_table("chess", 775, invite=[bob])

    def listed(**filters):
        found = bob.tables(**filters)
        return [table.id for table in found.tables], found.total

    assert listed() == ([high.id, low.id], 2)
    assert listed(limit=1) == ([high.id], 2)
    assert listed(game="ludo") == listed(seats=3) == listed(max_stake=778) == ([low.id], 1)
    assert listed(min_stake=772) == ([high.id], 1)
    assert listed(standing=True) == ([], 0)
    assert ann.leave(high.id).state == "closed"
    assert listed() == ([low.id], 1)


def test_of_many_who_reach_for_the_last_seat_one_gets_it(virtual_hall):
    host, *others = virtual_hall.players(5)
    table = host.open_table("chess", 10)
    answers = virtual_hall.together(*(JoinTable(table=table.id, player=each.name) for each in others))
    assert sorted(getattr(answer, "code", "seated") for answer in answers) == ["seated", *["table_full"] * 3]


def test_only_the_host_starts_early_and_only_with_enough_players(virtual_hall):
    ann, bob = virtual_hall.players(2)
    table = ann.open_table("ludo", seats=4)
    assert refusal(ann.start, table.id).code == "too_few_players"
    bob.join(table.id)
    assert refusal(bob.start, table.id).code == "forbidden"
    assert ann.look(ann.start(table.id).match).players == [ann.name, bob.name]


def test_a_player_who_has_spent_the_stake_is_unseated_and_the_table_reopens(virtual_hall):
    ann, bob, cat, dan = virtual_hall.players(4)
    table = ann.open_table("ludo", 600, seats=3)
    bob.join(table.id)
    virtual_hall.match(stake=600, players=[bob, dan])
    table = cat.join(table.id)
    assert (table.state, table.players) == ("open", (ann.name, cat.name))


def test_the_invited_are_told_and_a_table_closes_when_too_few_are_left(virtual_hall):
    ann, bob, cat, dan = virtual_hall.players(4)
    ann_heard, bob_heard = ann.listen(), bob.listen()
    table = ann.open_table("ludo", seats=3, invite=[bob, cat])
    assert [frame["table"]["id"] for frame in bob_heard if frame["type"] == "invited"] == [table.id]
    assert bob.engagements().invitations == ann.engagements().tables == [table]
    assert refusal(dan.join, table.id).code == refusal(dan.decline, table.id).code == "forbidden"

    assert bob.decline(table.id).state == "open"
    assert ann_heard[-1]["table"]["declined"] == [bob.name]
    assert bob.engagements().invitations == []
    assert cat.decline(table.id).state == cat.decline(table.id).state == "closed"
    refused = refusal(bob.join, table.id)
    assert (refused.code, refused.facts["cause"]) == ("table_closed", "table_declined")


def test_a_table_opens_with_its_bots_or_not_at_all(virtual_hall):
    ann = virtual_hall.player()
    assert refusal(ann.open_table, "chess", bots=2).code == "table_full"
    assert refusal(ann.open_table, "chess", 10, bots=1).code == "forbidden"
    assert ann.engagements().tables == []
    table = ann.open_table("ludo", seats=3, bots=2, id="once")
    assert table.state == "playing"
    assert ann.open_table("ludo", seats=3, bots=2, id="once").match == table.match


def test_a_late_join_checks_the_revision_and_takes_the_stake(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    table = ann.open_table("uno", 5, seats=3)
    bob.join(table.id)
    match = ann.start(table.id).match
    assert refusal(cat.join, table.id, "another").code == "terms_changed"
    assert cat.join(table.id, table.revision).players == (ann.name, bob.name, cat.name)
    assert (cat.look(match).seat, cat.wallet()) == (2, (995, 5))
    ann.move(match, "resign")
    bob.move(match, "resign")
    virtual_hall.restart("matchmaking")
    ended = cat.table(table.id)
    assert (ended.state, ended.players) == ("ended", (ann.name, bob.name, cat.name))


def test_a_table_that_the_lobby_has_forgotten_is_found_through_history():
    hall = VirtualHall(save_every=1).start()
    ann, bob = hall.players(2)
    table = ann.open_table("chess", 10, id="once")
    match = bob.join(table.id).match
    ann.move(match, "resign")
    ann.open_table("ludo")
    hall.restart("matchmaking")
    assert not hall.core("matchmaking").state.last_change(table.id)

    found = ann.table(table.id)

    assert (found.state, found.match) == ("ended", match)
    assert ann.open_table("chess", 10, id="once") == found
    assert refusal(ann.table, "none").code == "not_found"


@pytest.mark.parametrize("step_ms", [0, -HOUR, 2 * HOUR])
def test_tables_invitations_and_tickets_expire_in_their_time_whatever_the_wall_clock_does(step_ms):
    hall = VirtualHall(standing_tables={"always": {"game": "chess", "stake": 0}}).start()
    ann, bob = hall.players(2)
    ticket = ann.take_ticket("chess")
    ann.join("standing-always")
    tables = [ann.open_table("chess"), ann.open_table("chess", invite=[bob])]
    hall.step_clock(step_ms)

    def states():
        return [ann.ticket(ticket.id).state, *(ann.table(table.id).state for table in tables)]

    hall.idle(5 * MINUTE - 5 * SECOND)
    assert states() == ["waiting", "open", "open"]
    hall.wait(10 * SECOND)
    assert states() == ["expired", "open", "closed"]
    hall.idle(25 * MINUTE)
    assert [(each.id, each.players) for each in ann.tables().tables] == [("standing-always", ())]


def test_a_deposed_replica_does_not_show_a_table_that_its_successor_stored(virtual_hall):
    hall, ann = virtual_hall, virtual_hall.player()
    deposed = hall.core("matchmaking")
    ann.leave(ann.open_table("ludo").id)
    deposed.state.forgotten = 1
    hall.start("matchmaking", replica=1)
    behind, current = servers = hall.network.servers["matchmaking.0"]
    servers[:] = [current]
    table = ann.open_table("chess")

    servers[:] = [behind]
    assert "another replica" in refusal(ann.table, table.id).detail


def test_a_join_that_waits_while_its_table_is_filled_and_forgotten_starts_no_second_match(monkeypatch):
    monkeypatch.setattr("stakehall_matchmaking.state.PLAYING_TABLES_KEPT", 0)
    monkeypatch.setattr("stakehall_matchmaking.state.PAST_TABLES_KEPT", 0)
    hall, check = VirtualHall().start(), Funds.check
    ann, bob, cat = hall.players(3)

    def slow_for_cat(funds, player, stake):
        yield from hall.core("matchmaking").sleep(SECOND * (player == cat.name))
        yield from check(funds, player, stake)

    monkeypatch.setattr(Funds, "check", slow_for_cat)
    table = ann.open_table("chess", 10)
    late = hall.send(JoinTable(table=table.id, player=cat.name))
    assert bob.join(table.id).match
    hall.wait(2 * SECOND)

    assert ([each.code for each in late], ann.wallet(), cat.wallet()) == (
        ["table_full"],
        (990, 10),
        (1000, 0),
    )
