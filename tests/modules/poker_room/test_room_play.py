import json
from pathlib import Path

import pytest

from stakehall.messages.base import Head
from stakehall.messages.records.commits import Commit, OutageEnded
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.referee import Replayer, referee_for, replayed
from stakehall.referee.checkpoints import IDLE_COMMITS
from stakehall.referee.move_ids import IDS_KEPT
from stakehall.referee.rooms import MAX_COMMANDS_IN_A_HAND
from stakehall.texts import Library
from stakehall.texts.template import placeholders
from tests.support.room_soak import Soak
from tests.support.rooms import CATALOG, GAME, MODULE, Cardroom


@pytest.mark.parametrize(
    ("action", "before", "made"),
    [
        ("check_fold", "call", "checked"),
        ("check_fold", "raise 90", "folded"),
        ("call_any", "call", "checked"),
        ("call_any", "raise 90", "called"),
    ],
)
def test_c16_a_pre_action_fires_once_as_the_turn_arrives(action, before, made):
    room = Cardroom.dealt(2)
    room.do("bob", f"pre {action}")
    room.play(before)
    assert room.said(made)[-1]["seat"] == 1
    assert not room.said("automatic")
    assert room.actor == (None if made == "folded" else "bob")


def test_c16_a_pre_action_can_be_cleared_and_lapses_with_the_round():
    room = Cardroom.dealt(3)
    assert "your turn" in room.refusal("ann", "pre call_any").detail
    room.do("bob", "pre call_any")
    room.do("bob", "pre none")
    room.play("call", "call")
    room.do("bob", "pre call_any")
    room.play("check")
    assert (room.hand["street"], room.actor, room.view("bob")["pre"]) == ("flop", "bob", None)


def test_c16_nobody_else_can_tell_of_a_pre_action_even_after_an_outage():
    quiet, busy = Cardroom.dealt(3), Cardroom.dealt(3)
    for room in quiet, busy:
        room.do("bob", "away")
        room.wait(5000)
    busy.do("cat", "pre call_any")
    assert (busy.referee.is_step_hidden, busy.view("cat")["pre"]) == (True, "call_any")
    for _ in range(2):
        assert [busy.seen(each) for each in ("", "ann")] == [quiet.seen(each) for each in ("", "ann")]
        assert busy.referee.observed() == quiet.referee.observed()
        for room in quiet, busy:
            room.now += 9000
            room.give(OutageEnded())


def test_c17_the_presets_are_shares_of_the_pot_within_the_legal_range():
    room = Cardroom.dealt(3, [1000, 90, 1000])
    room.play("raise 30")
    presets = {"least": 50, "half_pot": 65, "two_thirds_pot": 76, "pot": 90, "all_in": 90}
    assert room.view("bob")["hand"]["offer"] == {"to_call": 25, "raises": presets}
    room.play("call", "call")
    assert room.hand["price"] == 0


def test_c18_an_all_in_player_cannot_move_and_a_run_out_is_paced():
    room = Cardroom.dealt(2, [300, 1000])
    room.play("allin")
    assert room.refusal("ann", "fold").detail == room.refusal("ann", "pre none").detail == "You are all-in"
    room.play("call")
    for cards in 0, 3, 4:
        assert (room.seen("bob")["legal"], room.refusal("bob", "check").code) == ([], "not_your_turn")
        room.wait(1499)
        assert len(room.hand["board"]) == cards
        room.wait(1)
    assert room.hand["phase"] == "over"


def test_c19_only_an_all_in_for_less_cuts_a_side_pot_and_each_winner_is_given_once():
    room = Cardroom.dealt(3, [1000, 100, 300])
    room.play("raise 500")
    assert room.hand["pots"] == [515]
    room.play("call", "call")
    assert room.hand["pots"] == [300, 400]
    room.finish_hand()
    winners = room.hand["winners"]
    assert sum({winner["seat"]: winner["amount"] for winner in winners}.values()) == 700
    assert len({winner["seat"] for winner in winners}) == len(winners)


def test_c20_everyone_sees_the_equities_of_a_run_out_renewed_on_each_street():
    room = Cardroom.dealt(2)
    assert [each["equity"] for each in room.hand["players"]] == [None, None]
    room.play("allin", "call")
    for street in range(1, 5):
        shown = room.said("equity_shown")
        assert (len(shown), [each["equity"] for each in room.hand["players"]]) == (
            street,
            shown[-1]["percents"],
        )
        assert 99 <= sum(shown[-1]["percents"]) <= 101
        room.expire()


def test_c21_only_a_live_player_gets_their_hands_name_and_a_meter():
    room = Cardroom.dealt(3)
    names = [each["name"] for each in room.view("bob")["hand"]["players"]]
    assert [bool(name) for name in names] == [False, True, False]
    assert (room.view("bob")["meter"], room.view()["meter"]) == ({"rivals": 2, "samples": 300}, None)
    room.play("fold")
    assert (room.view("ann")["meter"], room.view("bob")["meter"]["rivals"]) == (None, 1)
    room.play("allin", "call")
    assert room.view("bob")["meter"] is None
    assert Cardroom.dealt(2, hand_meter_enabled=False).view("ann")["meter"] is None


@pytest.mark.parametrize(("enabled", "cards", "pause_ms"), [(True, 5, 3500), (False, 0, 1000)])
def test_c22_the_next_hand_waits_for_the_rabbit_cards(enabled, cards, pause_ms):
    room = Cardroom.dealt(2, hand_pause="1s", rabbit_enabled=enabled)
    room.play("fold")
    assert (len(room.hand["rabbit"]), room.seen()["deadline"]) == (cards, room.now + pause_ms)
    assert room.view()["rabbit_until"] == (room.now + 3500 if enabled else None)


def test_c23_everyone_sees_how_many_are_seated_and_how_many_are_bots():
    room = Cardroom.dealt(2)
    room.do("ann", "addbot")
    assert room.view()["counts"] == {"seated": 3, "bots": 1}
    assert Cardroom(table_info_enabled=False).view()["counts"] is None


def test_whoever_takes_a_seat_in_the_pause_does_not_get_the_cards_that_it_held():
    room = Cardroom.dealt(2)
    room.play("fold")
    room.do("bob", "stand")
    room.join("cat", "sit 1")
    assert [each["cards"] for each in room.view("cat")["hand"]["players"]] == [None, None]


@pytest.mark.parametrize(
    "move", ["", "resign", "sit 9", "sit ١", "sit 1 " + "9" * 150, "back", "pre x", "\0"]
)
def test_junk_is_refused_and_stores_nothing(move):
    assert Cardroom.dealt(2).refusal("cat", move).code in ("illegal_move", "insufficient_funds")


def test_a_turn_number_is_never_used_again_in_a_later_hand():
    room = Cardroom.dealt(2)
    turn = room.seen("ann")["turn"]
    room.next_hand()
    room.next_hand()
    assert room.refusal("ann", "fold", turn=turn).code == "stale_turn"


def test_a_checkpoint_alone_knows_the_latest_move_ids_even_of_a_player_who_has_left():
    room = Cardroom()
    room.join("ann")
    for number in range(IDS_KEPT):
        room.do("ann", "blinds 1 2", id=f"move {number}")
    room.do("ann", "stand", id="last")
    room.configure(seats=6)
    room.catch_up()
    referee = next(replayed(CATALOG, room.log[-1:]))
    assert [referee.has_played("ann", each) for each in ("move 0", "move 1", "last")] == [False, True, True]
    assert not referee.has_played("bob", "last")


def test_the_commits_since_a_checkpoint_are_bounded_in_a_hand_and_out_of_one():
    room = Cardroom()
    room.join("ann")
    for _ in range(3 * IDLE_COMMITS):
        room.do("ann", "blinds 1 2")
    assert max(commit.n - commit.checkpoint for commit in room.commits) == IDLE_COMMITS
    room = Cardroom.dealt(2)
    for _ in range(MAX_COMMANDS_IN_A_HAND):
        room.do("bob", "pre none")
    assert room.refusal("bob", "pre none").code == "rate_limited"
    room.play("call", "check")
    assert room.hand["street"] == "flop"


def test_a_checkpoint_that_changes_a_stack_does_not_replay():
    room = Cardroom.dealt(2)
    room.next_hand()
    *before, last = room.commits
    assert isinstance(last.input, Checkpoint)
    referee = referee_for(CATALOG, before[0].input, Head())
    for commit, data in zip(before, room.log, strict=False):
        referee.replay(commit, data)
    last.input.saved["seats"]["0"]["stack"] += 1
    assert not referee.mismatch
    referee.replay(last, last.encode())
    assert "as the last hand left it" in referee.mismatch.replayed


def test_every_event_has_its_words_and_every_position_its_sketch():
    soak, sketch = Soak(3), MODULE.code("sketch").sketch
    languages = [Library().texts(language, GAME).entries for language in ("en", "es")]

    def check():
        referee = soak.room.referee
        assert sketch(referee.room.view(None), referee.room.players)
        for event in json.loads(referee.observed().json)["events"]:
            for texts in languages:
                assert placeholders(texts[f"log.{event['type']}"]) <= set(event)
                assert f"words.{event.get('reason', 'stood')}" in texts

    soak.room.on_commit = check
    assert soak.run(40)["left"]


@pytest.mark.parametrize("version", range(1, MODULE.game.latest_version + 1))
def test_a_log_recorded_under_each_version_of_the_rules_still_replays(version):
    lines = Path(__file__).with_name(f"room.v{version}.jsonl").read_bytes().splitlines()
    replayer = Replayer(CATALOG)
    assert not any(replayer.take(Commit.decode(data), data).mismatch for data in lines)
    assert replayer.referee.hands == 10
