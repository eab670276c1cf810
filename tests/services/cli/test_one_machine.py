"""What `up` does for itself: scheduled backups, being found by its folder, and logging the admin."""

import asyncio
import json
import shutil
import stat
from functools import partial
from types import SimpleNamespace

import pytest

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import RESERVE_BYTES, BackupSchedule
from stakehall.local import DataFolder
from stakehall.local.address import publishing_address, running_address
from stakehall.messages.base import Unreadable
from stakehall.transport.connection import Connection
from stakehall_cli.backups import worker
from stakehall_cli.backups.scheduler import BackupScheduler
from tests.support.hall import HallProcess, Visitors, eventually, refusal_of, stakehall

LONG_AGO = 1_600_000_000_000


def scheduler_with_an_old_backup(data, connect):
    folder = BackupFolder(DataFolder(data))
    folder.path.mkdir()
    folder.path_for(LONG_AGO).write_text("the last good one")
    return folder, BackupScheduler(folder, BackupSchedule(every_ms=1000, kept=1), connect)


async def test_a_hall_takes_the_backup_that_fell_due_while_it_was_stopped(tmp_path):
    process = HallProcess(tmp_path, backups_kept=2)
    folder = BackupFolder(DataFolder(process.data))
    with process:
        hall = Visitors(process.url)
        await hall.player("ann")
        await hall.close()
    assert not folder.path.exists()
    stopped = stakehall("admin", "bans", "--data", process.data)
    assert (stopped.returncode, "no hall is running on" in stopped.stderr) == (1, True)

    with folder.scratch():
        for file in (folder.path_for(LONG_AGO), folder.path_for(LONG_AGO + 1000), folder.path / "mine"):
            file.write_text("old")
    folder.save(folder.schedule().postponed(LONG_AGO))
    with process:
        await eventually(lambda: folder.schedule().not_before > 2 * 3_600_000 + LONG_AGO)
        listed, status = await asyncio.gather(
            asyncio.to_thread(stakehall, "admin", "backups", "--data", process.data, "--json"),
            asyncio.to_thread(stakehall, "status", "--data", process.data),
        )
    report = json.loads(listed.stdout)
    new, old = report["backups"]
    assert (old["at"], report["next_at"]) == (LONG_AGO + 1000, new["at"] + 86_400_000)
    assert {file.name for file in folder.path.iterdir()} == {new["file"], old["file"], "mine"}
    file = folder.path / new["file"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder.path, file)] == [0o700, 0o600]
    assert status.returncode == 0, status.stdout
    assert f", {file}\nAll is well." in status.stdout
    restored = stakehall("restore", file, "--data", tmp_path / "restored", "--json")
    assert json.loads(restored.stdout)["messages"]["REGISTRY_ACCOUNTS"] >= 1


@pytest.mark.parametrize("free", [[RESERVE_BYTES], [2 * RESERVE_BYTES, RESERVE_BYTES - 1]], ids=str)
async def test_a_backup_is_skipped_if_the_disk_is_short_before_or_while_it_is_taken(
    tmp_path, monkeypatch, free
):
    disks = (SimpleNamespace(total=10**12, free=each) for each in free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: next(disks))
    folder, scheduler = scheduler_with_an_old_backup(tmp_path, None)
    await scheduler.back_up()
    setback = folder.schedule().setback
    assert (setback.outcome, "less than 200 MB free" in setback.cause) == ("skipped", True)
    assert list(folder.path.iterdir()) == [folder.path_for(LONG_AGO)]


async def test_a_failed_backup_is_reported_and_costs_no_good_one(tmp_path):
    folder, scheduler = scheduler_with_an_old_backup(tmp_path, partial(open, tmp_path / "missing"))
    await scheduler.back_up()
    setback = folder.schedule().setback
    assert (setback.outcome, "No such file" in setback.cause) == ("failed", True)
    assert list(folder.path.iterdir()) == [folder.path_for(LONG_AGO)]


async def test_a_backup_that_does_not_read_back_gets_no_name(shared_hall, hall, tmp_path, monkeypatch):
    await hall.player()
    url = json.loads((shared_hall.data / "hall.lock").read_text())["url"]
    monkeypatch.setattr(worker.os, "fsync", lambda fd: worker.os.pwrite(fd, b"rot", 100))
    job = worker.BackupJob(partial(Connection, [url], "hall"), tmp_path, tmp_path / "backups" / "new")
    job.target.parent.mkdir()
    with pytest.raises(Unreadable, match="damaged"):
        await worker.take_and_check(job)
    assert not job.target.exists()


def test_an_address_counts_only_while_its_hall_runs(tmp_path):
    folder = DataFolder(tmp_path)
    assert running_address(folder) is None
    for url in ("http://127.0.0.1:50000", "http://[::1]:80"):
        with publishing_address(folder, url) as is_first, publishing_address(folder, "other") as is_second:
            assert (is_first, is_second, running_address(folder)) == (True, False, url)
        assert running_address(folder) is None


async def test_only_the_admin_sees_the_backups(hall):
    assert (await hall.admin.request("GET", "/v1/admin/backups"))["kept"] == 3
    assert (await refusal_of((await hall.player()).request("GET", "/v1/admin/backups"))).code == "forbidden"


async def test_admin_actions_are_logged_with_ids_alone(shared_hall, hall):
    before = len(shared_hall.log_file.read_text())
    await hall.player("Loggable")
    ban = {"player": "Loggable", "address": "203.0.113.77", "minutes": 1, "reason": "rudeness"}
    await hall.admin.request("POST", "/v1/admin/bans", ban)
    await hall.admin.request("DELETE", "/v1/admin/bans/players/Loggable")
    log = shared_hall.log_file.read_text()[before:]
    lines = [line for line in map(json.loads, log.splitlines()) if line["event"] == "an admin action"]
    assert [line["action"] for line in lines] == ["create_account", "ban", "unban"]
    assert len({line["player"] for line in lines}) == 1
    assert not [secret for secret in ("loggable", "203.0.113", "rudeness") if secret in log.lower()]
