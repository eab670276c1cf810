"""The deck that a room seals between two hands, and its players' pledges."""

from contextlib import suppress

import pytest

from stakehall.engine.shuffle import REVEAL_AFTER_OUTAGE_MS, REVEAL_MS
from stakehall.messages.records.commits import OutageEnded, Stopped
from stakehall.messages.refusals import Refusal
from tests.support.room_soak import PEOPLE, Soak
from tests.support.sealed_tables import Pledger, SealedRoom


def verdict(room, player, hand=None):
    found = room.judge(player, hand)
    assert not found.problems
    return found.why, *found.warnings


def test_the_first_hand_is_dealt_with_the_last_reveal_and_each_later_one_as_the_pause_ends():
    room = SealedRoom()
    room.silent = {"bob"}
    room.pledging("ann")
    room.pledging("bob")
    seen, sat_at = room.seen("bob"), room.now
    assert (seen["shuffle"]["awaiting"], seen["shuffle"]["deck"], seen["view"]["hand"]) == ([1], 1, None)
    room.silent = set()
    room.catch_up()
    assert (room.hand["number"], room.hand["commitment"], room.now) == (1, seen["shuffle"]["seal"], sat_at)
    room.finish_hand()
    room.wait(4000)
    assert room.hand["number"] == 2
    assert [verdict(room, name, hand) for name in ("ann", "bob") for hand in (1, 2)] == [(None,)] * 4


def test_a_room_in_which_nobody_pledges_seals_nothing_early():
    room = SealedRoom()
    room.join("ann")
    room.join("bob")
    room.next_hand()
    assert not any(commit.input.type == "seeded" for commit in room.commits)
    assert (room.seen()["shuffle"], verdict(room, "ann")) == (None, ("no_pledge",))


def test_a_player_who_never_pledges_plays_beside_one_who_does():
    room = SealedRoom()
    room.pledging("ann")
    room.join("bob")
    assert (verdict(room, "ann"), verdict(room, "bob")) == ((None,), ("no_pledge",))


def test_a_silent_player_is_left_out_once_with_no_longer_pause_and_can_pledge_again():
    room = SealedRoom.begun(2)
    room.silent = {"bob"}
    room.finish_hand()
    room.wait(4000)
    assert (room.seen()["shuffle"]["left_out"], room.view("bob")["own"]["pledge"]) == ([1], None)
    assert verdict(room, "ann") == verdict(room, "bob") == ("left_out",)
    room.next_hand()
    assert (verdict(room, "ann"), verdict(room, "bob")) == ((None,), ("no_pledge",))
    version, room.silent = room.seen()["version"], set()
    room.do("bob", f"pledge {room.pledgers['bob'].pledge()}")
    assert room.seen()["version"] == version
    room.next_hand()
    assert verdict(room, "bob") == (None,)


def test_a_short_pause_is_made_up_to_the_time_for_a_reveal():
    room = SealedRoom.begun(2, hand_pause="100ms")
    room.silent = {"bob"}
    room.finish_hand()
    room.wait(REVEAL_MS - 1)
    assert room.referee.hands == 1
    room.wait(1)
    assert (room.referee.hands, room.seen()["shuffle"]["left_out"]) == (2, [1])


def test_whoever_sits_during_a_hand_plays_the_next_and_whoever_sits_after_its_seal_waits_for_one():
    room = SealedRoom.begun(2)
    room.pledging("cat")
    room.finish_hand()
    room.pledging("dan")
    assert [room.view(name)["own"]["skips_next_hand"] for name in ("cat", "dan")] == [False, True]
    room.wait(4000)
    assert (room.dealt_in, verdict(room, "cat")) == (["ann", "bob", "cat"], (None,))
    room.next_hand()
    assert (len(room.dealt_in), verdict(room, "dan")) == (4, (None,))


def test_a_newcomer_to_a_sealed_seat_gets_neither_its_cards_nor_its_reveal():
    room = SealedRoom.begun(3)
    room.silent = {"cat"}
    room.finish_hand()
    reveal = room.pledgers["cat"].reveal(room.shuffle, 2)
    room.do("cat", "stand")
    room.pledging("dan", "sit 2")
    assert "no deck is waiting" in room.refusal("dan", reveal).detail
    room.wait(4000)
    assert (room.dealt_in, verdict(room, "ann")) == (["ann", "bob"], ("left_out",))
    assert room.view("dan")["own"]["pledge"]


def test_a_player_who_leaves_after_the_reveals_changes_nobodys_cards():
    rooms = [SealedRoom.begun(3), SealedRoom.begun(3)]
    for room in rooms:
        room.finish_hand()
    rooms[1].do("ann", "away")
    for room in rooms:
        room.wait(4000)
        room.finish_hand()
    stayed, left = ((room.hand["board"], room.hand["players"][-1]["cards"]) for room in rooms)
    assert stayed == left
    assert verdict(rooms[1], "ann") == ("no_pledge", "set_aside_after_reveal")


def test_an_away_player_is_not_awaited_and_dodges_no_blind_by_coming_back_in_the_pause():
    room = SealedRoom.begun(3)
    room.do("cat", "away")
    room.finish_hand()
    assert room.shuffle.pledges[2] is None
    room.do("cat", "back post")
    room.wait(4000)
    assert (room.dealt_in, room.view()["seats"][2]["status"]) == (["ann", "bob"], "posting")
    room.next_hand()
    assert verdict(room, "cat") == (None,)


def test_a_deck_that_too_few_stay_for_is_set_aside_and_whoever_had_revealed_is_told():
    room = SealedRoom.begun(2)
    room.finish_hand()
    room.do("bob", "stand")
    room.wait(4000)
    assert room.said("deck_set_aside") == [{"type": "deck_set_aside", "deck": 2, "revealed": [0, 1]}]
    assert room.seen()["shuffle"] is None
    room.pledging("cat")
    assert (verdict(room, "ann"), verdict(room, "cat")) == ((None, "set_aside_after_reveal"), (None,))
    room.next_hand()
    assert verdict(room, "ann") == (None,)


def test_a_sealed_deck_waits_for_a_rebuy_but_not_for_ever():
    room = SealedRoom.begun(2)
    room.play("allin", "call")
    room.finish_hand()
    seal, room.wallet_is_up = room.shuffle.seal, False
    room.wait(600_000)
    assert (room.shuffle.seal, room.referee.hands) == (seal, 1)
    room.wait(4000)
    room.wallet_is_up = True
    room.catch_up()
    assert (room.referee.hands, verdict(room, "ann")) == (2, (None, "set_aside_after_reveal"))


def test_a_void_hand_is_reported_to_those_who_had_revealed():
    room = SealedRoom()
    room.pledging("ann")
    room.join("bob")
    room.give(Stopped(reason="outage"))
    assert (verdict(room, "ann"), verdict(room, "bob")) == ((None, "void_after_reveal"), ("no_pledge",))


@pytest.mark.parametrize("is_first_hand", [True, False])
def test_an_outage_leaves_nobody_out(is_first_hand):
    room = SealedRoom()
    room.silent = {"bob"} if is_first_hand else set()
    room.pledging("ann")
    room.pledging("bob")
    room.silent = {"bob"}
    room.finish_hand()
    hands = room.referee.hands
    room.now += 60_000
    room.give(OutageEnded(lost_ms=59_000))
    room.wait(REVEAL_AFTER_OUTAGE_MS - 1)
    assert room.referee.hands == hands
    room.silent = set()
    room.catch_up()
    assert (room.referee.hands, verdict(room, "bob")) == (hands + 1, (None,))


def test_a_room_that_was_under_older_rules_takes_pledges_from_its_next_hand_on():
    room = SealedRoom(version=2)
    room.pledging("ann")
    room.pledging("bob")
    room.version = 3
    room.next_hand()
    assert room.view("ann")["own"]["pledge"] is None
    room.do("ann", f"pledge {room.pledgers['ann'].pledge()}")
    room.next_hand()
    assert verdict(room, "ann") == (None,)


def test_a_bad_pledge_or_reveal_is_refused_with_its_cause():
    room = SealedRoom.begun(2)
    zeros = "0" * 64
    assert "no deck is waiting" in room.refusal("ann", f"reveal {zeros}").detail
    assert "64 hex digits" in room.refusal("ann", "pledge 12").detail
    assert "beside `sit`" in room.refusal("ann", "away", pledge=zeros).detail
    assert (
        room.refusal("cat", f"pledge {zeros}").code
        == room.refusal(None, f"reveal {zeros}").code
        == "not_seated"
    )
    room.silent = {"ann"}
    room.finish_hand()
    assert "is not your pledge" in room.refusal("ann", f"reveal {zeros}").detail
    assert "revealed already" in room.refusal("bob", f"reveal {zeros}").detail


def test_through_random_comings_and_goings_the_room_replays_and_no_honest_proof_fails():
    soak = Soak(3)
    room = soak.room = SealedRoom(seed=3, watchers=PEOPLE[:3], away_limit="90s", reconnect_time="40s")
    room.watched, room.pledgers = True, {name: Pledger(name) for name in PEOPLE[:9]}
    for name in PEOPLE:
        room.grant(name, 1000)
    whys = set()
    for hand in range(1, 21):
        room.silent = set(PEOPLE) if hand % 10 > 7 else set()
        for name, pledger in room.pledgers.items():
            with suppress(Refusal):
                if name in room.players and not room.view(name)["own"]["pledge"]:
                    room.do(name, f"pledge {pledger.pledge()}")
        while room.referee.hands < hand or room.referee.room.in_hand:
            soak.step()
        soak.check()
        whys |= {verdict(room, name, hand)[0] for name in PEOPLE[:3]}
    assert whys >= {None, "no_pledge", "left_out"}
