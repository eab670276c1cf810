"""The commands that write an archive, on a stopped hall: killed half way, and short of room in NATS."""

import itertools
import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from stakehall.local import DataFolder
from stakehall.messages.records.pages import LEDGER, LOBBY, table_journal
from stakehall.messages.records.registry import REGISTRIES
from stakehall.settings import load_settings
from stakehall.store.journal import Journal
from stakehall_cli.archiving.place import archive_place
from tests.support.audit import assert_clean_audit
from tests.support.hall import stakehall
from tests.support.old_hall import store_in
from tests.support.paper import PaperHall
from tests.support.rigging import killed_after, with_small_segments

TABLE = table_journal(0)
MATCHES = 6
HALF_WAY = 8
"""Writes to NATS, after which a run has moved some pages and not all."""


@pytest.fixture
async def data(tmp_path):
    (paper := PaperHall()).partitions = 1
    for name in (LEDGER, LOBBY, *map(table_journal, range(8)), *REGISTRIES):
        paper.journals.stored.setdefault(name, [])
    for _ in range(MATCHES):
        paper.play()
    async with store_in(tmp_path / "data") as (url, _):
        await paper.copy_to(url)
    with with_small_segments():
        yield tmp_path / "data"


def done(*arguments):
    run = stakehall(*arguments, archive_after="0s")
    assert run.returncode == 0, (run.stdout, run.stderr)
    return run.stdout


async def stored_in(data):
    """Every page of two journals, and the share of them that is in NATS."""
    pages, in_nats = [], 0
    async with store_in(data) as (_, connection):
        connection.archive = archive_place(load_settings({"data": data}, {}), is_own_store=True)
        for journal in map(partial(Journal, connection), (LEDGER, TABLE)):
            pages += [page async for batch in journal.read_on() for page in batch]
            in_nats += (await journal.stream.info()).state.messages
    return pages, in_nats / len(pages)


async def assert_a_kill_loses_nothing(data, pages, writes):
    """Returns whether it came before the end. The archiver's nats-server is killed with it."""
    killed = killed_after(writes, "archive", data, only_writes=True, archive_after="0s")
    assert (await stored_in(data))[0] == pages
    done("archive", "--data", data)
    assert await stored_in(data) == (pages, 2 / len(pages))
    return killed


async def test_an_archiver_that_is_killed_loses_nothing_and_the_next_finishes(data):
    assert await assert_a_kill_loses_nothing(data, (await stored_in(data))[0], HALF_WAY)


@pytest.mark.long
@pytest.mark.timeout(1200)
async def test_an_archiver_may_be_killed_between_any_two_writes(data, tmp_path):
    pages, _ = await stored_in(data)
    for writes in itertools.count(1):
        if not await assert_a_kill_loses_nothing(shutil.copytree(data, tmp_path / "copy"), pages, writes):
            break
        shutil.rmtree(tmp_path / "copy")
    assert writes > HALF_WAY


async def test_a_restore_and_a_repair_can_archive_as_they_go_and_what_they_leave_is_listed(data, tmp_path):
    pages, _ = await stored_in(data)
    done("archive", "--data", data)
    done("backup", "--data", data, "--out", backup := tmp_path / "backup")
    shutil.copytree(data / "archive", (restored := tmp_path / "restored") / "archive")
    old = set(restored.rglob("*.segment"))

    done("restore", backup, "--data", restored, "--archive")
    found, share_in_nats = await stored_in(restored)
    assert (found[: len(pages)], share_in_nats < 0.5) == (pages, True)
    assert DataFolder(restored).stored_secret("archive_key") == DataFolder(data).stored_secret("archive_key")

    unused = [*map(Path, json.loads(done("archive", "--data", restored, "--unused", "--json"))["unused"])]
    assert set() < set(unused) <= old
    for file in unused:
        file.unlink()
    await assert_clean_audit(restored, matches=MATCHES)

    max(set(restored.glob(f"archive/*/{TABLE}/*.segment")) - old).unlink()
    assert "is missing" in stakehall("archive", "--data", restored, "--unused").stderr
    assert "is repaired" in done("repair", "--data", restored, "--archive")
    await assert_clean_audit(restored)
    assert (await stored_in(restored))[1] < 0.9
