"""History's file: any damage is found at a start, and a stop of any kind is not taken for damage."""

import shutil
import sqlite3
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from stakehall_history import database
from stakehall_history.checksums import PAGE_BYTES, PageChecksums
from stakehall_history.database import Database, Stale, is_damage
from stakehall_history.rows import PageRow

ROWS_IN_A_STEP = 150


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr(database, "LOG_BYTES", 30 * PAGE_BYTES)
    monkeypatch.setattr(database, "MOST_UNWRITTEN_ROWS", ROWS_IN_A_STEP)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "live").mkdir()
    return tmp_path / "live/history.sqlite"


def rows_of(step):
    chance = Random(step)
    return [PageRow(chance.randbytes(12).hex(), step) for _ in range(ROWS_IN_A_STEP)]


def as_if_killed(file, name):
    return shutil.copytree(file.parent, file.parent.with_name(name)) / file.name


def steps_in(file):
    """None if the file is found damaged. Whatever it holds must be whole steps, from the first."""
    try:
        opened = Database(file)
    except (Stale, sqlite3.Error) as error:
        assert isinstance(error, Stale) or is_damage(error)
        return None
    with closing(opened):
        found = {row["name"]: row["page"] for row in opened.select(["name", "page"], "SELECT * FROM pages")}
    steps = len(found) // ROWS_IN_A_STEP
    assert found == {row.name: row.page for step in range(steps) for row in rows_of(step)}
    return steps


def test_a_kill_at_any_step_loses_only_what_came_after_the_last_checkpoint(file):
    kept = []
    with closing(Database(file)) as opened:
        for step in range(20):
            opened.store([rows_of(step)])
            kept.append(steps_in(killed := as_if_killed(file, str(step))))
            assert steps_in(killed) == kept[-1]
    assert kept == sorted(kept) and kept[0] == 0 and kept[-1] >= 17
    assert steps_in(file) == 20


@pytest.mark.parametrize(("seconds_a_step", "writes"), [(1.0, 12), (0.001, 2)])
def test_rows_that_come_fast_are_written_together_and_are_read_meanwhile(
    file, monkeypatch, seconds_a_step, writes
):
    clock, sizes = SimpleNamespace(monotonic=lambda: step * seconds_a_step), set()
    monkeypatch.setattr(database, "time", clock)
    monkeypatch.setattr(database, "MOST_UNWRITTEN_ROWS", 6 * ROWS_IN_A_STEP)
    monkeypatch.setattr(database, "LOG_BYTES", 2**30)
    step = 0
    with closing(Database(file)) as opened:
        for step in range(1, 13):
            opened.store([rows := rows_of(step - 1)])
            assert opened.fetch(PageRow, [(rows[0].name,)]) == rows[:1]
            sizes.add(file.with_name(f"{file.name}-wal").stat().st_size)
    assert len(sizes - {0}) == writes
    assert steps_in(file) == 12


def test_nothing_is_kept_of_a_failed_step_or_stored_after_it(file):
    with closing(Database(file)) as opened:
        opened.store([rows_of(0)])
        with pytest.raises(sqlite3.IntegrityError):
            opened.store([rows_of(1), [PageRow(None, 1)]])
        with pytest.raises(sqlite3.ProgrammingError):
            opened.store([rows_of(2)])
    assert steps_in(file) == 1


@pytest.mark.parametrize("copied", [0, 0.5, 1])
def test_a_kill_in_the_middle_of_a_checkpoint_loses_nothing(file, monkeypatch, copied):
    save, killed = PageChecksums.save_for_checkpoint, []

    def save_and_be_killed(checksums):
        save(checksums)
        killed.append(as_if_killed(file, "killed"))

    with closing(Database(file)) as opened:
        for step in range(3):
            opened.store([rows_of(step)])
        monkeypatch.setattr(PageChecksums, "save_for_checkpoint", save_and_be_killed)
    monkeypatch.undo()
    old, new = killed[0].read_bytes(), file.read_bytes()
    assert old != new
    size = int(copied * len(new) / PAGE_BYTES) * PAGE_BYTES
    killed[0].write_bytes(new[:size] + old[size:])
    assert steps_in(killed[0]) == 3


@pytest.mark.parametrize("is_clean", [True, False])
def test_any_flipped_bit_or_cut_is_found(file, is_clean):
    with closing(Database(file)) as opened:
        for step in range(9):
            opened.store([rows_of(step)])
        killed = as_if_killed(file, "killed")
    stopped, chance = file if is_clean else killed, Random(0)
    parts = sorted(stopped.parent.iterdir())
    assert [bool(part.stat().st_size) for part in parts] == [True] * (2 if is_clean else 3)
    for part in parts:
        data = part.read_bytes()
        for trial in range(24):
            at = chance.randrange(len(data))
            flipped = data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
            copy = as_if_killed(stopped, f"{part.name} {trial}")
            copy.with_name(part.name).write_bytes(
                [flipped, data[:at], data[: at - at % PAGE_BYTES]][trial % 3]
            )
            # The write-ahead log is not needed: what it held is folded in again.
            assert (steps_in(copy) is None) != part.name.endswith("-wal"), (part.name, trial)
