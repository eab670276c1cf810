"""A hall whose pages have been archived shows, audits, copies and starts as it did before."""

import json
import shutil
import signal

import httpx
import pytest

from stakehall.local import DataFolder
from stakehall.store.management import delete_stream
from stakehall_cli.archiving.schedule import archiving_problems
from tests.support.audit import assert_clean_audit
from tests.support.club_night import FOOLS_MATE, play_to_the_end
from tests.support.hall import HallProcess, Visitors, eventually, play_out, stakehall, start_match
from tests.support.old_hall import store_in
from tests.support.served_rooms import ROOM, play_to_hand, room_config


def done(*arguments, status=0):
    run = stakehall(*arguments)
    assert run.returncode == status, (run.stdout, run.stderr)
    return run.stdout + run.stderr


async def shown(hall, ann, match, event):
    async def history_is_there():
        return (await ann.past_matches("ann")).matches

    await eventually(history_is_there)
    return [
        await ann.history(match),
        await ann.download(match),
        (await ann.receipt(match)).split("\n\n")[0].splitlines()[:4],
        await ann.download(f"{(await ann.room(ROOM)).match}", hand=1),
        await ann.past_matches("ann"),
        await ann.statement(),
        await hall.spectator.tournaments.get(event),
    ]


async def test_every_reader_reads_through_the_archive(tmp_path):
    process = HallProcess(tmp_path, "--modules", modules := room_config(tmp_path))
    data, archive = process.data, process.data / "archive"
    with process:
        hall = Visitors(process.url)
        players = {name: await hall.player(name) for name in ("ann", "bob")}
        ann, bob, *sitters = [*players.values(), *await hall.players(2)]
        await play_out(match := await start_match([ann, bob]), [ann, bob])
        event = await ann.tournaments.create(
            "Cup", "chess", "knockout", entry=10, options={"turn_time": "1d"}
        )
        for player in (ann, bob):
            await player.tournaments.join(event.id)
        await play_to_the_end(await ann.tournaments.start(event.id), players, FOOLS_MATE)
        slow = await start_match([ann, bob], "chess", options={"turn_time": "3d", "first": "host"})
        await ann.move(slow, "e2e4")
        for sitter in sitters:
            await sitter.room_move(ROOM, "sit")
        await play_to_hand(2, sitters)
        before = await shown(hall, ann, match, event.id)

        assert "Nothing is old enough" in done("archive", "--data", data)
        moved = json.loads(done("archive", "--data", data, "--older-than", "0s", "--json"))
        assert {path.name.partition(".")[0] for path in archive.glob("*/*")} == {
            "ledger",
            "lobby",
            "table",
            "tournaments",
        }
        assert 0 < moved["bytes"] < moved["page_bytes"] / 2
        await bob.move(slow, "e7e5")

    # Out of reach, it stops neither a start nor new matches.
    shutil.move(archive, away := tmp_path / "away")
    with process:
        newcomers = await hall.players(2)
        await play_out(await start_match(newcomers), newcomers)
        for path in (match, slow):
            answer = httpx.get(f"{process.url}/v1/matches/{path}", trust_env=False, timeout=60)  # noqa: ASYNC210
            assert (answer.status_code, "out of reach" in answer.text) == (503, True)
        for command in ("status", "audit"):
            told = done(command, "--data", data, status=1)
            assert ("out of reach" in told, "damaged" in told) == (True, False)
        shutil.move(away, archive)
        await ann.move(slow, "g1f3")
        process.stop(signal.SIGINT)

        # With no saved state and no index, every core and history read it all.
        async with store_in(data) as (_, connection):
            for name in ("LEDGER", "LOBBY", "TOURNAMENTS", "TABLE"):
                await delete_stream(connection, f"OBJ_SAVED_{name}")
        assert [file.unlink() for file in data.rglob("history*") if file.is_file()]
        process.start()
        assert await shown(hall, ann, match, event.id) == before
        await bob.move(slow, "b8c6")
        await hall.close()

    report = await assert_clean_audit(data, modules)
    done("export", "--data", data, "--out", export := tmp_path / "hall.jsonl")
    await assert_clean_audit(export, modules, matches=report.matches)
    done("backup", "--data", data, "--out", tmp_path / "backup")
    done("restore", tmp_path / "backup", "--data", restored := tmp_path / "restored")
    (restored / "archive-key").unlink()
    await assert_clean_audit(restored, modules, matches=report.matches)

    assert "The store is sound" in done("repair", "--data", data, "--modules", modules)
    (lost := next(archive.glob("*/lobby/*.segment"))).unlink()
    assert lost.name in done("audit", "--data", data, "--modules", modules, status=1)
    assert lost.name in done("repair", "--data", data, "--modules", modules)
    shutil.rmtree(archive)  # a repair brings every page back
    await assert_clean_audit(data, modules, matches=report.matches)


async def test_up_archives_by_itself_and_reports_a_run_that_fails(tmp_path):
    archive = tmp_path / "disk" / "archive"
    with HallProcess(tmp_path, archive_url=archive, archive_every="1s", archive_after="0s") as process:
        hall = Visitors(process.url)
        match, players = await hall.match(stake=10)
        await players[0].move(match, "resign")
        await eventually(lambda: archiving_problems(DataFolder(process.data)))
        assert "archiving failed" in process.log_file.read_text()

        archive.parent.mkdir()
        await eventually(lambda: "old pages were archived" in process.log_file.read_text())
        await eventually(lambda: not archiving_problems(DataFolder(process.data)))
        assert list(archive.glob("*/ledger/*.segment"))
        assert (await players[0].history(match))[-1].result
        await hall.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--older-than", "30"), "has no unit"), (("--nats", "nats://127.0.0.1:1"), "archive_url")],
)
def test_a_wrong_call_is_refused_with_its_cause(tmp_path, arguments, cause):
    run = stakehall("archive", *arguments, cwd=tmp_path)
    assert (run.returncode, cause in run.stderr) == (2, True)
