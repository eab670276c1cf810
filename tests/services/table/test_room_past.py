"""Any hand of a room can be read again, as its viewer saw it."""

import pytest

from stakehall.messages.calls.room import AskHands, Attend, ReplayHand
from stakehall.messages.names import room_id
from stakehall.messages.snapshots import History
from tests.simulation.hall import VirtualHall, refusal

ROOM = room_id("MonteCarlo")
HANDS = 35


@pytest.fixture(scope="module")
def played():
    """A restarted hall, a player, and the snapshot that she was shown at the start of each hand."""
    hall = VirtualHall(save_every=40)
    hall.edit("poker_room", hand_pause="100ms", rabbit_enabled="false", history_hands=10)
    hall.start()
    players = {player.name: player for player in hall.players(2)}
    ann, seen = next(iter(players.values())), {}
    for player in players.values():
        player.move(ROOM, "sit")
    while len(seen) < HANDS:
        hall.call(Attend(match=ROOM, gateway="one", players=tuple(players), watched=True))
        if (now := ann.look(ROOM)).to_act:
            seen[now.view["hand"]["number"]] = now
            players[now.players[now.to_act[0]]].move(ROOM, "fold")
    hall.restart()
    return hall, ann, seen


def replay(hall, viewer, hand):
    return History.decode(hall.call(ReplayHand(match=ROOM, viewer=viewer, hand=hand)).json).steps


def test_every_hand_replays_as_it_was_shown(played):
    hall, ann, seen = played
    assert list(seen) == list(range(1, HANDS + 1))
    for number, snapshot in seen.items():
        steps = replay(hall, ann.name, number)
        assert snapshot in steps
        assert {step.view["hand"]["number"] for step in steps} == {number}
        assert steps[-1].to_act == []


def test_a_stranger_gets_the_spectators_view(played):
    hall, ann, _ = played
    own, others = replay(hall, ann.name, 3), replay(hall, "stranger", 3)
    assert others == replay(hall, "", 3)
    assert {step.seat for step in others} == {None}
    assert own[0].view["hand"] != others[0].view["hand"]


def test_the_first_hand_is_read_without_the_pages_after_it(played, monkeypatch):
    hall, ann, _ = played
    stream, read = hall.stream(f"table.{ROOM[0]}"), []
    page = stream.page
    monkeypatch.setattr(stream, "page", lambda n: read.append(n) or page(n))
    replay(hall, ann.name, 1)
    assert 0 < len(read) < len(stream.messages) / 3


def test_a_players_list_has_her_latest_hands(played):
    hall, ann, _ = played
    listed = [each.hand for each in hall.call(AskHands(match=ROOM, player=ann.name)).hands]
    assert listed == list(range(HANDS, HANDS - 10, -1))
    assert hall.call(AskHands(match=ROOM, player="stranger")).hands == []


@pytest.mark.parametrize("hand", [0, 1000])
def test_a_hand_that_was_never_dealt_is_not_found(played, hand):
    assert refusal(replay, played[0], "", hand).facts == {"cause": "no_such_hand"}
