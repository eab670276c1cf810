from stakehall.messages.calls.room import Attend
from stakehall.messages.calls.table import Look
from stakehall.messages.names import room_id
from stakehall.messages.records.room_inputs import ConnectionChanged
from stakehall_table.rooms.presence import RoomPresence
from tests.simulation.hall import SECOND

GONE = ConnectionChanged(player="ann", connected=False)


def report(gateway, *players, watched=False):
    return Attend(match="0-room-x", gateway=gateway, players=players, watched=watched)


def run(presence, start, end):
    for second in range(start, end + 1):
        presence.age(1000 * second)


def test_a_player_is_gone_once_no_gateway_has_them():
    presence = RoomPresence(6000, now=0)
    presence.hear(report("a", "ann"), 0)
    presence.hear(report("b", "ann"), 0)
    assert presence.change({"ann": False}) == ConnectionChanged(player="ann", connected=True)
    presence.hear(report("a"), 1000)
    assert presence.change({"ann": True}) is None
    presence.hear(report("b"), 1000)
    assert presence.change({"ann": True}) == GONE


def test_the_word_of_a_silent_gateway_lapses():
    presence = RoomPresence(6000, now=0)
    presence.hear(report("a", "ann", watched=True), 2000)
    run(presence, 1, 7)
    assert (presence.change({"ann": True}), presence.is_watched) == (None, True)
    run(presence, 8, 8)
    assert (presence.change({"ann": True}), presence.is_watched) == (GONE, False)


def test_a_replica_that_has_just_taken_over_waits_for_every_gateway():
    presence = RoomPresence(6000, now=0)
    presence.hear(report("a"), 0)
    run(presence, 1, 6)
    assert presence.change({"ann": True}) is None
    run(presence, 7, 7)
    assert presence.change({"ann": True}) == GONE


def test_a_stall_disconnects_nobody():
    presence = RoomPresence(6000, now=0)
    presence.hear(report("a", "ann"), 0)
    run(presence, 31, 35)
    run(presence, 90, 95)
    assert presence.change({"ann": True}) is None


def test_a_room_stops_building_snapshots_for_a_gateway_that_has_died(virtual_hall):
    hall, room, told = virtual_hall, room_id("MonteCarlo"), set()
    hall.network.on_push.append(lambda caller, _: told.add(caller))
    for gateway in ("dead", "alive"):
        hall.send(Look(match=room, viewer="", watch=True), gateway)
    for gateway in ("dead", "alive", "alive"):
        hall.send(Attend(match=room, gateway=gateway, players=(), watched=False), gateway)
        hall.idle(25 * SECOND)
    told.clear()
    hall.player().move(room, "sit")
    assert told == {"alive"}
