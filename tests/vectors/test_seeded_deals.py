"""The Python checker on the shared vectors, and both checkers on matches that no vector has."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.engine import Catalog, IllegalMove, RandomStream
from stakehall.engine.shuffle import hash_of, mix
from stakehall.exports.download import Download
from stakehall.messages.records.commits import JoinAsked, Stopped
from tests.support.deals import SEED_GAMES, PledgedMatch, vector_cases
from tests.support.node import SHARED, node
from tests.support.paper import NAMES

CATALOG = Catalog.bundled()
MODULES = Path(__file__).parents[2] / "modules"
MATCHES = int(os.environ.get("PROOF_MATCHES", "1"))
"""Of each game. `make proofs` plays many more."""
UNO_RULES = ("strict", "unlimited, multiple", "chainable, multiple, reversible, skippable, loose_draw")

_STEPS_NOT_DEALT = """
import { text } from "node:stream/consumers";
const { stepNotDealt } = await import(process.argv[1]);
const found = [];
for (const [script, download, seed] of JSON.parse(await text(process.stdin)))
  found.push(stepNotDealt((await import(script)).default, download, Buffer.from(seed, "hex")) ?? null);
console.log(JSON.stringify(found));
"""


def steps_not_dealt(downloads):
    """For each download, the first step that its game's deal.js rejects, or None."""
    calls = []
    for download in downloads:
        events = [event for step in download["steps"] for event in step["events"]]
        reveals = next((event["reveals"] for event in events if event["type"] == "entropy_mixed"), ())
        seed = mix(bytes.fromhex(download["steps"][-1]["result"]["seed"]), reveals)
        calls.append([(MODULES / download["terms"]["game"] / "deal.js").as_uri(), download, seed.hex()])
    script = ("--input-type=module", "--eval", _STEPS_NOT_DEALT, (SHARED / "proof/draws.js").as_uri())
    return json.loads(node(*script, stdin=json.dumps(calls)))


@pytest.mark.parametrize("game", [each.id for each in CATALOG if each.game.has_chance])
def test_each_vector_comes_to_its_verdict(game):
    for case, download in vector_cases(game):
        kept = Kept(**{name: tuple(hashes) for name, hashes in case["kept"].items()})
        verdict = verify(Download.decode(json.dumps(download).encode()), CATALOG, kept)
        found = {"deal": verdict.deal, "why": verdict.why, "warnings": verdict.warnings}
        assert found == {name: case[name] for name in found}, (case["name"], verdict.problems)


def any_match(game, number):
    """One of any size and terms, with early resignations, late players and a call-off now and then."""
    chance, options = Random(number), {}
    if game == "uno":
        options = {"default_rules": chance.choice(UNO_RULES), "hand_size": 10}
    elif number % 3 == 2 and "first" in CATALOG.module(game).game.allows.name.lower():
        options = {"table": {"first": "rival", "clock": "20s"}}
    seats = chance.choice(CATALOG.module(game).rules_with({}).seat_counts[:6])
    match = PledgedMatch(game, number, seats, **options)
    for seat in range(2, seats):
        if chance.random() < 0.2:
            match.reveal(seat).move(seat, "resign")
    match.reveal().play(chance.randrange(20))
    if game == "uno" and not match.referee.result:
        try:
            match.referee.match.check_join()
            match.commit(JoinAsked(player=NAMES[seats]))
        except IllegalMove:
            pass
    match.play(chance.choice([30, 400]) if number else 30)
    return (
        match.commit(Stopped(reason="admin")) if number % 5 == 4 and not match.referee.result else match.end()
    )


def test_both_checkers_pass_any_honest_match_from_any_seat():
    for number in range(MATCHES):
        downloads = []
        for game in SEED_GAMES:
            match = any_match(game, number)
            verdict = verify(match.download(1), CATALOG, match.kept(1))
            assert verdict.deal == "proven", (game, number, verdict)
            seats = {None, 1, match.referee.match.seats - 1}
            downloads += [json.loads(match.download(seat).encode()) for seat in seats]
        failed = [
            (each["terms"]["game"], each["steps"][-1]["seat"], step)
            for each, step in zip(downloads, steps_not_dealt(downloads), strict=True)
            if step
        ]
        assert not failed, number


def test_each_deal_script_rejects_a_changed_draw_at_its_step():
    cases = [
        (case, download)
        for game in SEED_GAMES
        for case, download in vector_cases(game)
        if case["name"].endswith(("another draw", "ends early", "without the reveals"))
    ]
    for (case, download), step in zip(cases, steps_not_dealt([each for _, each in cases]), strict=True):
        assert step, (download["terms"]["game"], case["name"])
        assert all(step == path[1] + 1 for path, _ in case["changes"])


def test_a_reshuffled_stock_and_a_late_player_are_proven():
    match = PledgedMatch("uno", 3, 8, hand_size=10).reveal()
    while not match.referee.match.game.colour or match.referee.match.game.penalty:
        match.play(1)
    match.commit(JoinAsked(player=NAMES[8]))
    while not any(event["type"] == "reshuffled" for event in match.referee.match.seen(None)):
        assert not match.referee.result
        match.paper.step(match.referee)
    late = match.play(10).end().download(8)
    assert steps_not_dealt([json.loads(late.encode())]) == [None]
    verdict = verify(late, CATALOG, Kept((match.referee.commitment,), ("5a" * 32,)))
    assert (verdict.deal, verdict.why, verdict.steps_rerun) == ("fixed", "no_pledge", len(late.steps))


def test_the_manuals_example_is_true():
    page = (MODULES.parent / "docs/proofs.md").read_text(encoding="utf-8")
    seed = mix(bytes(32), ["01" * 32, None, "03" * 32])
    dice = ", ".join(map(str, RandomStream(seed, "seat 2").dice(5)))
    assert all(each in page for each in (hash_of("01" * 32), seed.hex(), dice))
