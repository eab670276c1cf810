"""What a player is told when the wallet gives them nothing to sit with."""

from stakehall.messages.calls.table import Move
from stakehall.messages.names import room_id


def test_each_of_those_who_are_declined_together_hears_why(virtual_hall):
    _, players = virtual_hall.match("ludo", 1000, players=virtual_hall.players(4))
    room = room_id("MonteCarlo")
    sits = [Move(match=room, player=each.name, id="sit", move="sit") for each in players]
    refusals = virtual_hall.together(*sits)
    assert ["chips at another table" in each.detail for each in refusals] == [True] * 4
