"""A hall that release 1.0.0 filled is migrated, and goes on."""

import asyncio
import itertools
import json
from functools import partial
from random import Random

import pytest

from stakehall.client import Balance
from stakehall.engine import Catalog
from stakehall.format1.gate import Stage, read_stage
from stakehall.format1.migration import migrate
from tests.support.audit import assert_clean_audit
from tests.support.damage_sweep import block_of, harm, repair_store, serving
from tests.support.hall import (
    HallProcess,
    Visitors,
    eventually,
    stakehall,
    start_match,
)
from tests.support.migrated_hall import (
    assert_logins_and_bans_hold,
    assert_same_answers,
    end_live_matches,
    play_on,
)
from tests.support.old_hall import PASSWORD, OldHall, store_in
from tests.support.rigging import cut_short, killed_after

REQUESTS_IN_A_MIGRATION = 400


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
