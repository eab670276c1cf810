"""A room's sealed deck, through a crash and through a restored backup."""

import pytest

from stakehall.messages.names import partition_of, room_id
from stakehall.messages.records.notes import Outage
from tests.simulation.hall import MINUTE, SECOND
from tests.support.sealed_tables import Pledger

ROOM = room_id("MonteCarlo")


class Sitter:
    def __init__(self, hall):
        self.visitor = hall.player()
        self.pledger = Pledger(self.visitor.name)
        self.visitor.move(ROOM, "sit", pledge=self.pledger.pledge())

    def reveal(self):
        seen = self.visitor.look(ROOM)
        return self.visitor.move(ROOM, self.pledger.reveal(seen.shuffle, seen.seat))


def sealed_for(hand, hall):
    """Two players, of whom the first has revealed for that hand."""
    sitters = [Sitter(hall), Sitter(hall)]
    for _ in range(hand - 1):
        seen = [each.reveal() for each in sitters][-1]
        sitters[seen.to_act[0]].visitor.move(ROOM, "fold")
    return sitters[0].reveal().shuffle, sitters


@pytest.mark.parametrize("hand", [1, 2])
@pytest.mark.parametrize("outage_ms", [3 * SECOND, 30 * MINUTE])
def test_a_crash_between_the_seal_and_a_reveal_keeps_the_deck_and_leaves_nobody_out(
    virtual_hall, hand, outage_ms
):
    shuffle, (_, late) = sealed_for(hand, virtual_hall)
    virtual_hall.restart("table", after_ms=outage_ms, cleanly=False)
    virtual_hall.wait(15 * SECOND)
    seen = late.reveal()
    dealt = seen.view["hand"]
    assert (dealt["number"], dealt["commitment"], seen.shuffle.left_out) == (hand, shuffle.seal, [])


def test_a_deck_from_a_backup_is_not_dealt_since_it_may_have_been_seen(virtual_hall):
    shuffle, _ = sealed_for(2, virtual_hall)
    summary = virtual_hall.core("table", partition_of(ROOM)).runners[ROOM].summary
    summary.note_outage(Outage(lost_ms=0, restored=True), virtual_hall.now)
    virtual_hall.spectator.look(ROOM)
    events = [event.data for commit in virtual_hall.commits(ROOM) for event in commit.events]
    assert {"type": "deck_set_aside", "deck": 2, "revealed": [0]} in events
    assert virtual_hall.spectator.look(ROOM).shuffle.seal != shuffle.seal
