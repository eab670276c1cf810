"""A hall that release 1.0.0 filled is migrated, and goes on."""

import asyncio
import itertools
import json
import re
from contextlib import suppress
from functools import partial
from random import Random

import httpx
import pytest

from stakehall.client import Balance, Refusal
from stakehall.engine import Catalog
from stakehall.format1.gate import Stage, read_stage
from stakehall.format1.migration import migrate
from tests.support.answers import changes_in
from tests.support.audit import assert_clean_audit
from tests.support.damage_sweep import block_of, harm, repair_store, serving
from tests.support.hall import (
    ADMIN_TOKEN,
    HallProcess,
    Visitors,
    eventually,
    refusal_of,
    stakehall,
    start_match,
)
from tests.support.old_hall import PASSWORD, OldHall, store_in
from tests.support.rigging import cut_short, killed_after

REQUESTS_IN_A_MIGRATION = 400

IN_THE_CHANGELOG = "|".join(
    [
        r"\S+/scores \S+\.rank:",  # ratings are rebuilt
        r"/v1/players/(Ada|ben)/matches \.matches\[1\]\.rating_change: was \S+ is None",  # it was reversed
        r"\S+/terms \.guide\.win: was Checkmate",  # resigning in chess
        r"\S+/terms \.guide\.play:",  # a host may choose the time and who starts
        r"/v1/matches/{memory}/history \S+face\S*: was \d+, is None",  # a live game of Memory hides its tiles
        r"/v1/admin/(bans|trail)\S* \S+\.v: was 1, is 2",  # the format's version
        r"/v1/admin/rooms/\w+/players \S+\.stack:",  # it is the present one
    ]
)


def without_the_reversed_match(answer):
    """Release 1.0.0 counted it in the scores of its two players."""
    if "scores" not in answer:
        return answer
    changed = {("Ada", "four_in_a_row"), ("ben", "four_in_a_row")}
    return {"scores": [each for each in answer["scores"] if (each["player"], each["game"]) not in changed]}


async def assert_same_answers(facts, url):
    found = []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        for name, path, status, old in facts["answers"]:
            token = ADMIN_TOKEN if name == "admin" else facts["tokens"].get(name)
            headers = {"Authorization": f"Bearer {token}"} if token else {}

            async def answered(path=path, headers=headers):
                answer = await http.get(path, headers=headers)
                return answer.status_code != 503 and answer  # history is rebuilt first

            answer = await eventually(answered)
            assert answer.status_code == status, (path, answer.text)
            new = answer.json()
            if "actions" in old:  # the old hall recorded the last of these questions too
                new["actions"] = new["actions"][-len(old["actions"]) :]
            found += changes_in(path, *map(without_the_reversed_match, (old, new)))
    memory = next((match for match, game in facts["live"].items() if game == "memory"), "")
    found = [each for each in found if not re.match(IN_THE_CHANGELOG.format(memory=memory), each)]
    assert not found, "\n".join(found)


async def assert_work_cut_short_is_finished(facts, hall, players):
    cut = facts["cut_short"]
    for name in ("payout_unbooked", "payout_unsent"):
        assert (await hall.spectator.match(cut[name])).result.payouts == [192, 0]
    assert await players["late0"].wallet() == Balance(available=1000 + 2 * 92 - 10, held=10)
    assert (await hall.spectator.match(cut["join_unrecorded"])).players == ["late0", "late1", "late2"]
    assert (await players["late4"].room("Macau")).seat == 0
    for table in cut["tables"].values():

        async def started(table=table):
            return (await hall.spectator.table(table)).match

        assert (await hall.spectator.match(await eventually(started))).players == ["late2", "late3"]

    async def matched():
        return (await players["late3"].ticket(cut["paired_ticket"])).match

    assert sorted((await hall.spectator.match(await eventually(matched))).players) == ["late3", "late4"]
    assert len((await players["late3"].engagements()).matches) == 4


async def assert_logins_and_bans_hold(facts, hall, players):
    await hall.client().log_in("ada", PASSWORD)
    assert (await refusal_of(hall.client(facts["ended_login"]).wallet())).code == "unauthorized"
    assert (await refusal_of(hall.client().sign_up("ADA", PASSWORD))).code == "username_taken"
    assert (await refusal_of(players["ivy"].room_move("MonteCarlo", "sit"))).detail.endswith("cool off")
    desk = hall.client(facts["admin_login"])
    await desk.request("POST", "/v1/admin/tokens", {"password": "the admin's password"})
    again = {"chips": 77, "id": "gift", "reason": "a gift"}
    before = await players["cat"].wallet()
    await desk.request("POST", "/v1/admin/accounts/cat/adjustments", again)
    assert await players["cat"].wallet() == before


async def play_on(match, hall, players, moves, choose):
    """Returns the last snapshot."""
    while not (seen := await hall.spectator.match(match)).result and moves:
        mover = players[seen.players[seen.to_act[0]]] if seen.to_act else None
        if mover and (own := await mover.match(match)).legal:
            with suppress(Refusal):
                await mover.move(match, choose(own.legal), turn=own.turn)
                moves -= 1
    return seen


async def end_live_matches(facts, hall, players):
    async def end(match):
        terms = await hall.spectator.request("GET", f"/v1/matches/{match}/terms")
        assert (terms["rules_version"], terms["hall_rules"]) == (1, 1)
        if not (seen := await play_on(match, hall, players, 4, Random(match).choice)).result:
            with suppress(Refusal):
                await players[seen.players[0]].move(match, "resign")
        assert (await hall.spectator.match(match)).state == "ended", facts["live"][match]

    await asyncio.gather(*map(end, facts["live"]))
    await play_on(facts["room"], hall, players, 20, lambda legal: legal[1])
    hands = [
        each["hand"] for each in (await players["Gus"].request("GET", "/v1/rooms/MonteCarlo/hands"))["hands"]
    ]
    assert hands == list(range(len(hands), 0, -1))
    assert len(hands) > 11


async def test_a_migration_that_is_killed_again_and_again_loses_nothing(tmp_path, monkeypatch):
    old, chance = OldHall(tmp_path, monkeypatch), Random(14)
    facts = old.facts
    kills = sorted(chance.sample(range(5, REQUESTS_IN_A_MIGRATION), 3))
    assert [killed_after(requests, "migrate", old.data) for requests in kills] == [True] * 3

    with HallProcess(tmp_path) as process:
        hall = Visitors(process.url)
        players = old.players(hall)
        try:
            await assert_same_answers(facts, process.url)
            await assert_work_cut_short_is_finished(facts, hall, players)
            await assert_logins_and_bans_hold(facts, hall, players)
            await end_live_matches(facts, hall, players)
            ann, bob = hall.client(), hall.client()
            await asyncio.gather(ann.sign_up("ann", PASSWORD), bob.sign_up("bob", PASSWORD))
            match = await start_match([ann, bob], "four_in_a_row", 100)
            ending = await play_on(match, hall, {"ann": ann, "bob": bob}, 42, min)
        finally:
            await hall.close()

    assert ending.state == "ended"
    assert not stakehall("replay", match, "--data", old.data).returncode
    audit = stakehall("audit", "--data", old.data, "--json", "--checkpoint", facts["audit"]["checkpoint"])
    report = json.loads(audit.stdout)
    assert (report["problems"], report["extends_checkpoint"], report["repairs"]) == ([], True, [])
    assert "Migrated" in process.log_file.read_text()
    assert "present format." in stakehall("migrate", "--data", old.data).stdout


@pytest.mark.long
async def test_a_migration_can_be_cut_short_all_along_its_way(tmp_path, monkeypatch):
    """Each try gets a few requests further than the last, until one has deleted the original and ends."""
    old, chance, stages = OldHall(tmp_path, monkeypatch), Random(1), set()
    async with store_in(old.data) as (url, connection):
        before = await assert_clean_audit(url)
        for requests in itertools.count(10, 47):
            stages.add(stage := await read_stage(connection))
            if stage is Stage.READY:
                break
            last = chance.randrange(15, 30) if stage is Stage.CLEARING else requests
            await cut_short(
                connection, last, migrate(connection, Catalog.bundled(), partial(asyncio.sleep, 0))
            )
        report = await assert_clean_audit(url, commits=before.commits, matches=before.matches)

    assert stages == {Stage.FORMAT_1, Stage.MIGRATING, Stage.CLEARING, Stage.READY}
    assert report.entries > before.entries


async def test_the_outage_runs_from_the_halls_last_sign_of_life(tmp_path, monkeypatch):
    """A turn of a day outlasts two hours of outage and gets them back. A turn of 20 minutes does not."""
    old = OldHall(tmp_path, monkeypatch, stopped_for_s=2 * 3600)
    live = {game: match for match, game in old.facts["live"].items()}
    slow = next(
        seen for _, path, _, seen in old.facts["answers"] if path == f"/v1/matches/{live['four_in_a_row']}"
    )
    async with store_in(old.data) as (url, connection):
        await migrate(connection, Catalog.bundled(), partial(asyncio.sleep, 0))
        async with serving(url, old.data) as (_, hall):
            assert (await hall.spectator.match(live["chess"])).result.reason == "outage"
            *_, last_old, resumed = await hall.spectator.history(slow["match"])

    stopped_at = resumed.at - resumed.events[0]["lost_ms"]
    assert last_old.at < stopped_at <= old.facts["stopped_at"]
    assert resumed.deadline - resumed.at == last_old.deadline - stopped_at


async def test_a_damaged_store_is_not_migrated_until_it_is_repaired(tmp_path, monkeypatch):
    old = OldHall(tmp_path, monkeypatch)
    for stream in ("STAKES", "MATCHES_3"):
        harm(block_of(old.data, stream), "flip", Random(stream))

    refused = stakehall("up", "--data", old.data, "--port", 0, cwd=tmp_path)
    assert (refused.returncode, "run `stakehall repair`" in refused.stderr) == (1, True)
    async with store_in(old.data) as (url, connection):
        assert await read_stage(connection) is Stage.FORMAT_1
        assert await repair_store(url, connection)
        assert (await assert_clean_audit(url)).repairs
        async with serving(url, old.data) as (_, hall):
            for name, path, _, wallet in old.facts["answers"]:
                if path == "/v1/wallet" and name != "eve":
                    now = await old.players(hall)[name].wallet()
                    assert now.available + now.held == wallet["available"] + wallet["held"]
