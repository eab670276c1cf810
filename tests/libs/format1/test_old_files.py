"""What release 1.0.0 wrote still opens: a folder that is not migrated, a backup, an export and downloads."""

import json

import pytest

from stakehall.format1.gate import Stage, read_stage
from stakehall.format1.layout import lasting_streams
from stakehall.store.streams import Stream
from tests.support.audit import assert_clean_audit, audit_of
from tests.support.damage_sweep import serving
from tests.support.hall import refusal_of, stakehall
from tests.support.old_hall import PASSWORD, OldHall, store_in


@pytest.fixture
def old(tmp_path, monkeypatch):
    return OldHall(tmp_path, monkeypatch)


def run(*arguments):
    done = stakehall(*arguments)
    assert not done.returncode, done.stdout + done.stderr
    return done.stdout


async def described(connection):
    return {name: await Stream(connection, name, "").info() for name in await lasting_streams(connection)}


async def test_an_unmigrated_store_is_audited_exported_replayed_and_backed_up_without_a_change(old):
    export, backup = old.folder / "new.jsonl", old.folder / "new.backup"
    async with store_in(old.data) as (url, connection):
        before = await described(connection)
        report = await assert_clean_audit(url)
        assert (await audit_of(url, processes=2)).checkpoint == report.checkpoint
        assert "resigns" in run("replay", old.facts["reverse"], "--nats", url)
        run("export", "--nats", url, "--out", export, "--live-secrets")
        run("backup", "--nats", url, "--out", backup)
        after = await described(connection)
        assert await read_stage(connection) is Stage.FORMAT_1

    assert {name: (info.config, info.state.last_seq) for name, info in after.items()} == {
        name: (info.config, info.state.last_seq) for name, info in before.items()
    }
    await assert_clean_audit(export, checkpoint=report.checkpoint, commits=report.commits)
    run("restore", backup, "--data", old.folder / "restored")
    await assert_clean_audit(
        old.folder / "restored", commits=report.commits, repairs=[], actions=report.actions
    )
    trail = [
        line["message"]
        for line in map(json.loads, export.read_text().splitlines())
        if line.get("stream") == "TRAIL"
    ]
    assert len(trail) == report.actions > 5
    assert all(line["original_hash"] and "facts" not in line for line in trail)
    assert {line["action"] for line in trail if "player" in line} <= {"reset_password"}


async def test_an_old_export_and_old_downloads_open(old):
    then = old.facts["audit"]
    await assert_clean_audit(
        old.folder / "export.jsonl", checkpoint=then["checkpoint"], commits=then["commits"]
    )
    for game in ("poker", "generala"):
        run("verify", old.folder / f"{game}.json")


async def test_an_old_backup_is_restored_with_logins_ended_and_matches_with_secrets_refunded(old):
    facts, data = old.facts, old.folder / "restored"
    counts = json.loads(run("restore", old.folder / "hall.backup", "--data", data, "--json"))["messages"]
    assert counts["KV_ACCOUNTS"] == 10
    live = {game: match for match, game in facts["live"].items()}

    async with store_in(data) as (url, _):
        async with serving(url, data) as (_, hall):
            await hall.spectator.request("GET", "/readyz")
            assert (await refusal_of(hall.client(facts["tokens"]["Ada"]).wallet())).code == "unauthorized"
            await hall.client().log_in("Ada", PASSWORD)
            assert (await hall.spectator.match(live["chess"])).state == "playing"
            assert (await hall.spectator.match(live["uno"])).result.reason == "restored"
        await assert_clean_audit(url, repairs=[])
