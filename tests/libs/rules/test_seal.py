"""Poker and Truco, dealt from decks that are sealed for their players' entropy."""

import copy
import hashlib
import json
import re

import pytest

from stakehall.audit.fairness import verify
from stakehall.engine import Catalog, Match, RandomStream
from stakehall.engine.shuffle import REVEAL_AFTER_OUTAGE_MS, REVEAL_MS, hash_of
from stakehall.messages.records.commits import Commit, OutageEnded
from stakehall.messages.refusals import Refusal
from stakehall.referee import replayed
from tests.support.folders import ROOT, lay_out
from tests.support.node import SHARED, node
from tests.support.sealed_tables import CATALOG, SealedMatch

both_games = pytest.mark.parametrize("game", ["poker", "truco"])


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def events(table, viewer, kind):
    return [event for step in table.seen[viewer] for event in step.events if event["type"] == kind]


@pytest.mark.parametrize(("game", "seats"), [("poker", 2), ("poker", 9), ("truco", 2), ("truco", 4)])
def test_every_hand_is_proven_to_each_player_and_the_log_replays(game, seats):
    table = SealedMatch(game, seats).play(hands=3)
    table.expire()
    for player in table.players:
        found = table.judge(player)
        assert (found.hands, found.problems, found.why, found.warnings) == (4, [], None, [])
    assert table.judge("").why == "no_pledge"
    assert not any(referee.mismatch for referee in replayed(CATALOG, table.log))


def test_the_seal_and_the_places_are_as_the_docs_give_them():
    table = SealedMatch("poker", 3, pledging=["ann", "bob"]).play(hands=1)
    [sealed], [mixed], [hole] = (
        events(table, "bob", kind) for kind in ("deck_sealed", "entropy_mixed", "hole_dealt")
    )
    [flop, *_], [begun] = events(table, "bob", "board_dealt"), events(table, "bob", "hand_begun")
    (ann, bob, _), seal = mixed["pledges"], sealed["commitment"]
    assert (
        seal == sha256(f"{''.join(sealed['leaves'])}|1|0,1,2|{ann},{bob},") == table.seen["bob"][0].commitment
    )
    reveals = "00" + mixed["reveals"][0] + "01" + mixed["reveals"][1]
    key = hashlib.sha256(b"stakehall mix\0" + bytes.fromhex(seal + reveals)).digest()
    leaves = [sealed["leaves"][place] for place in RandomStream(key, "places").shuffled(range(52))]
    for event, places in (hole, leaves[2:4]), (flop, leaves[6:9]):
        assert [
            sha256(f"{salt}:{card}") for salt, card in zip(event["salts"], event["cards"], strict=True)
        ] == places
    assert begun["button"] == RandomStream(key, "first").below(3)


@both_games
def test_prompt_reveals_add_nothing_to_the_pause_between_hands(game):
    table = SealedMatch(game).play(hands=1)
    ended_at = table.referee.at
    assert (table.shuffle.deck, table.shuffle.awaiting) == (2, [])
    table.expire()
    assert (table.referee.at - ended_at, len(table.game.to_act)) == (table.game.rules.hand_pause, 1)


@both_games
def test_a_short_pause_is_made_up_to_the_time_for_a_reveal_and_ends_with_the_last(game):
    table = SealedMatch(game, hand_pause="100ms")
    table.reveal()
    table.finish_hand()
    ended_at = table.referee.at
    table.reveal("ann")
    table.expire()
    assert (table.game.to_act, table.referee.due - ended_at) == ((), REVEAL_MS)
    table.reveal("bob")
    assert table.game.to_act and table.judge("bob").why is None


@both_games
def test_a_player_who_is_left_out_is_named_and_then_waited_for_no_more_until_they_pledge(game):
    table = SealedMatch(game)
    table.reveal()
    table.finish_hand()
    table.reveal("ann")
    table.expire()
    assert table.shuffle.left_out == [1] and table.game.to_act
    assert [table.judge(player).why for player in table.players] == ["left_out", "left_out"]
    table.finish_hand()
    assert table.shuffle.awaiting == [0]
    table.do("bob", f"pledge {(pledge := table.pledgers['bob'].pledge())}")
    with pytest.raises(Refusal, match="you have a pledge"):
        table.do("bob", f"pledge {pledge}")
    table.reveal()
    table.expire()
    table.finish_hand()
    assert (table.shuffle.pledges[1], table.shuffle.awaiting) == (pledge, [0, 1])


@both_games
def test_once_nobody_has_a_pledge_hands_are_dealt_with_no_wait_and_are_only_fixed(game):
    table = SealedMatch(game, pledging=["ann"])
    secret = table.pledgers["ann"].reveal(table.shuffle, 0).split()[1]
    table.do("ann", f"reveal {secret}")
    table.finish_hand()
    table.expire()
    found = table.judge("ann")
    assert (table.shuffle.deck, found.hands, found.why, found.problems) == (1, 2, "no_pledge", [])


@both_games
def test_a_match_with_no_pledge_has_no_shuffle_and_takes_none_later(game):
    table = SealedMatch(game, pledging=[]).play(hands=2)
    assert not any(step.shuffle for step in table.seen["ann"])
    found = table.judge("ann")
    assert (found.hands, found.why, found.problems) == (2, "no_pledge", [])
    with pytest.raises(Refusal):
        table.do("ann", f"pledge {'0' * 64}")


@both_games
def test_an_outage_in_the_pause_leaves_nobody_out(game):
    table = SealedMatch(game)
    table.reveal()
    table.finish_hand()
    table.give(OutageEnded(lost_ms=9000), back_at := table.referee.at + 10_000)
    table.expire()
    assert (table.shuffle.awaiting, table.referee.due) == ([0, 1], back_at + REVEAL_AFTER_OUTAGE_MS)
    table.reveal()
    assert table.judge("ann").why is None


def test_a_game_over_days_waits_a_whole_turn_for_each_decks_reveal():
    secrets = ["1" * 64, "2" * 64]
    match = Match.start(
        "truco", seed=bytes(32), options={"turn_time": "2d"}, pledges=[hash_of(secrets[0]), None]
    )
    match.play(0, f"reveal {secrets[0]} {hash_of(secrets[1])}")
    match.play(match.to_act[0], "deck")
    match.expire()
    assert (match.game.shuffler.summoned, match.due) == ([0], 2 * 86_400_000)
    twin = copy.deepcopy(match)
    twin.play(0, f"reveal {secrets[1]}")
    assert twin.to_act and not match.to_act


def test_a_seat_that_is_out_is_not_asked_and_one_that_resigns_in_the_pause_changes_nobodys_cards():
    table = SealedMatch("poker", 4).play(hands=1)
    other = copy.deepcopy(table.referee.match)
    other.expire()
    table.do("ann", "resign")
    table.expire()
    for seat in 1, 2, 3:
        cards = table.referee.match.view(seat)["hand"]["players"][seat - 1]["cards"]
        assert cards == other.view(seat)["hand"]["players"][seat]["cards"]
    table.finish_hand()
    assert table.shuffle.awaiting == [1, 2, 3]
    assert [(table.judge(name).why, table.judge(name).warnings) for name in ("ann", "bob")] == [
        (None, [])
    ] * 2


@both_games
@pytest.mark.parametrize("viewer", ["bob", ""])
def test_a_proof_opens_only_the_cards_that_the_viewer_saw_and_no_seed(game, viewer):
    table = SealedMatch(game, 4, **({"rabbit_enabled": True} if game == "poker" else {}))
    table.reveal()
    while not table.referee.result and len(table.log) < 90:
        match = table.referee.match
        if match.to_act:
            table.do(table.players[match.to_act[0]], table.chance.choice(match.legal(match.to_act[0])[:3]))
        else:
            table.reveal()
            table.expire()
    for seat in table.game.seats_in:
        if not table.referee.result:
            table.do(table.players[seat], "resign")
    pack, steps = table.game.pack, table.seen[viewer]
    views = [pack.read_view(step.view, step.seat) for step in steps if step.view]
    seen = {
        (each.number, card)
        for each in views
        for cards in (each.common, *each.hands.values())
        for card in cards
    }
    public = {
        found
        for commit in map(Commit.decode, table.log)
        for event in commit.events
        if event.data["type"] in ("shuffle_opened", "entropy_mixed", "deck_sealed")
        for found in re.findall("[0-9a-f]{64}", json.dumps(event.data))
    }
    sent = set(re.findall("[0-9a-f]{32,}", table.download(viewer).encode().decode())) - public
    assert {len(each) for each in sent} == {32}
    assert len(sent) == len(seen) == table.judge(viewer).cards > 10


def test_the_example_in_the_docs_is_proven_by_both_checkers(tmp_path):
    page = (ROOT / "docs/sealed-decks.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`(highest/[\w.]+)`\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    files["highest/config.yml"] = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\nturn_time: 9s"
    catalog = Catalog(lay_out(tmp_path, files))
    table = SealedMatch("highest", catalog=catalog)
    for move in "show", "fold", "show":
        table.reveal()
        if not table.game.to_act:
            table.expire()
        table.do("ann", "fold")
        table.do("bob", move)
    download, kept = table.download("ann"), table.pledgers["ann"].kept_for()
    verdict = verify(download, catalog, kept)
    assert (verdict.deal, verdict.cards, download.steps[-1].result.seed) == ("proven", 5, None)
    assert verify(download, CATALOG, kept).why == "no_rules"
    script = f"""{files["highest/deal.js"]}
        import {{ readFileSync }} from "node:fs";
        import {{ checkSeals }} from "{(SHARED / "proof/seals.js").as_uri()}";
        console.log(JSON.stringify(checkSeals(...JSON.parse(readFileSync(0, "utf8")), pack)));"""
    given = json.dumps([json.loads(download.encode()), vars(kept)])
    found = json.loads(node("--input-type=module", "--eval", script, stdin=given))
    assert found == {"hands": 3, "cards": 5, "problems": [], "why": None, "warnings": []}
