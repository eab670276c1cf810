import asyncio
import fcntl
import os
import sys
from contextlib import suppress

import pytest

from stakehall.engine import Choice
from stakehall_bots import pool as pools
from stakehall_bots.pool import BrainFault, Pool
from tests.support.folders import lay_out
from tests.support.hall import eventually

BOT = """
import fcntl, os, sys
from stakehall.engine import Choice

def hang(lock):
    fcntl.flock(os.open(lock, os.O_RDWR), fcntl.LOCK_EX)
    while True:
        pass

def choose(sight):
    print("the ace of spades")
    return eval(sight.view["do"])
"""
SIGHT = {"seat": 0, "seats": 2, "legal": ["a1"], "rules": {}, "log": [], "bot": "bot:Cog"}
PARENT = """
import asyncio, pathlib, sys
from stakehall_bots.pool import Pool
async def main():
    pool = Pool(pathlib.Path(sys.argv[1]))
    await asyncio.gather(pool.run(), pool.think("tictactoe", eval(sys.argv[2])))
asyncio.run(main())
"""


def doing(code):
    return SIGHT | {"view": {"do": code}}


@pytest.fixture
def modules(tmp_path):
    return lay_out(tmp_path / "modules", {"tictactoe/bot.py": BOT, "gomoku/bot.py": BOT})


@pytest.fixture
async def pool(modules):
    pool = Pool(modules)
    running = asyncio.create_task(pool.run())
    yield pool
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running


@pytest.fixture
def lock(tmp_path):
    """A file that a hanging bot keeps locked for as long as its process lives."""
    (path := tmp_path / "lock").touch()
    return path


def is_locked(path):
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


async def test_a_bot_thinks_in_another_process_at_a_lower_priority_and_prints_nothing(pool, capfd):
    process, niceness = (await pool.think("tictactoe", doing("f'{os.getpid()} {os.nice(0)}'"))).split()
    assert int(process) != os.getpid()
    assert int(niceness) == min(19, os.nice(0) + 5)
    assert await pool.think("tictactoe", doing("None")) is None
    assert await pool.think("tictactoe", doing("Choice('a1', 20.4)")) == Choice("a1", 20)
    assert "spades" not in "".join(capfd.readouterr())


async def test_nonsense_an_exception_or_an_exit_is_a_fault_and_the_pool_goes_on(pool):
    nonsense = ["7", "''", "['a1']", "'a' * 10**6", "'\\ud800'", "Choice(None, 5)", "Choice('a1', -1)"]
    nonsense += ["Choice('a1', float('nan'))", "Choice('a1', 'soon')"]
    for code in [*nonsense, "{}['the ace']", "input()", "sys.exit()"]:
        with pytest.raises(BrainFault) as fault:
            await pool.think("tictactoe", doing(code))
        assert "ace" not in str(fault.value)
    with pytest.raises(BrainFault, match="not installed"):
        await pool.think("unknown", doing("'a1'"))
    assert [await pool.think("tictactoe", doing("'a1'")) for _ in range(pools.WORKERS)] == ["a1", "a1"]


async def test_a_bot_that_hangs_is_stopped_and_benched_while_other_games_go_on(pool, lock, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BrainFault, match="no answer"):
        patch.setattr(pools, "THINK_LIMIT_S", 1)
        await pool.think("tictactoe", doing(f"hang({str(lock)!r})"))

    assert not is_locked(lock)
    with pytest.raises(BrainFault, match="hung"):
        await pool.think("tictactoe", doing("'a1'"))
    assert await pool.think("gomoku", doing("'a1'")) == "a1"


async def test_a_worker_in_mid_thought_dies_with_a_parent_that_is_killed(modules, lock):
    sight = doing(f"(__import__('signal').alarm(0), hang({str(lock)!r}))")  # leaves only the pipe to end it
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, modules, repr(sight))
    try:
        await eventually(lambda: is_locked(lock))
    finally:
        parent.kill()
        await parent.wait()

    await eventually(lambda: not is_locked(lock))
