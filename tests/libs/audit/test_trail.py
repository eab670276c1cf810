import pytest

from stakehall.audit.evidence import as_messages
from stakehall.messages.names import room_id
from stakehall.messages.records.admin import TrailLine
from stakehall.store.streams import Stored
from tests.support.audit import assert_clean_audit, audit_of
from tests.support.paper import PaperHall

HOUR = 3_600_000


def act(paper, action, **fields):
    paper.at += 1
    trail = paper.streams["TRAIL"]
    prev = TrailLine.decode(trail[-1].data).hash if trail else ""
    trail += as_messages(
        [TrailLine(n=len(trail) + 1, at=paper.at, prev=prev, admin="token", action=action, **fields)]
    )


def seated_room(paper):
    room = paper.open_room(big_blind=2, small_blind=1)
    for player in "ann", "bob":
        paper.move(room, player, "sit")
    return room


def play_hand(paper, room):
    paper.deal(room)
    paper.move(room, room.room.players[room.room.to_act[0]], "fold")


async def test_what_an_account_played_after_a_reset_is_marked_and_nothing_else(tmp_path):
    paper = PaperHall(chips=100_000)
    paper.play()
    room, spanning = seated_room(paper), paper.open()
    play_hand(paper, room)
    act(paper, "ban", player="cat")
    act(paper, "reset_password", player="ann")
    paper.finish(spanning)
    paper.play(players=("bob", "cat"))
    for _ in range(3):
        play_hand(paper, room)
    live = paper.open()

    report = await assert_clean_audit(paper.export(tmp_path / "hall"), actions=2, marked_count=3)
    assert [(each.kind, each.player, each.action) for each in report.interventions] == [
        ("password_reset", "ann", 2)
    ]
    assert [str(play).removesuffix(": played by ann after a password reset") for play in report.marked] == [
        f"match {spanning.match_id}",
        f"match {room.match_id}, hands 2 to 4",
        f"match {live.match_id}",
    ]


async def test_a_look_marks_the_hands_that_it_may_have_shown(tmp_path):
    paper = PaperHall()
    act(paper, "observe_room", match=room_id("Paper"))
    paper.at += 2 * HOUR
    room = seated_room(paper)
    play_hand(paper, room)  # its players came after that look had ended
    for action, lasts in ("direct_room", 60_000), ("observe_room", 2 * HOUR):
        act(paper, action, match=room.match_id)
        play_hand(paper, room)
        paper.at += lasts
        play_hand(paper, room)  # the ledger cannot tell when in that time it was dealt
        play_hand(paper, room)

    report = await assert_clean_audit(paper.export(tmp_path / "hall"), intervention_count=3)
    assert [(play.kind, play.first_hand, play.last_hand) for play in report.marked] == [
        ("looked_at", 2, 3),
        ("looked_at", 5, 6),
    ]


@pytest.mark.parametrize(("change", "found"), [(None, "is missing"), (b"ban", "was changed")])
async def test_an_action_cannot_be_dropped_or_changed_in_the_middle_of_the_trail(change, found, tmp_path):
    paper = PaperHall()
    for action in "ban", "reset_password", "unban":
        act(paper, action, player="ann")
    trail = paper.streams["TRAIL"]
    trail[1:2] = [Stored(2, "trail", trail[1].data.replace(b"reset_password", change))] if change else []
    [problem] = (await audit_of(paper.export(tmp_path / "hall"))).problems
    assert found in problem.what
