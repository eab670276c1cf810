"""Long thinking keeps no other bot waiting, and gives way to the clock."""

import asyncio
from contextlib import suppress
from pathlib import Path

import pytest

from stakehall.engine import Catalog
from stakehall_bots import brains as thinking
from stakehall_bots.brains import Brains
from tests.support.folders import lay_out
from tests.support.hall import eventually

BOT = """
import os, time

HARD_THINKS_LONG = True

def choose(sight):
    return "normal"

def choose_easy(sight):
    return f"easy {os.getpid()}"

def choose_hard(sight):
    while not os.path.exists(sight.view["until"]):
        time.sleep(0.01)
    return "hard"
"""
AMPLE_MS = 600_000


@pytest.fixture
async def think(tmp_path, monkeypatch):
    """The hard bot thinks until there is a file `done`."""
    monkeypatch.setattr(thinking, "LONGEST_THOUGHT_MS", AMPLE_MS)
    monkeypatch.setattr(thinking, "LONG_WORKERS", 1)
    brains = Brains(Catalog(lay_out(tmp_path / "modules", {"gomoku/bot.py": BOT})))
    running = asyncio.create_task(brains.run())
    view = {"until": str(tmp_path / "done")}
    sight = {"seat": 0, "seats": 2, "legal": [], "view": view, "rules": {}, "log": [], "bot": "bot:Cog"}
    yield lambda level, spare_ms=AMPLE_MS: brains.think("gomoku", level, sight, spare_ms)
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running


async def test_others_move_while_hard_bots_think_and_a_long_queue_is_not_joined(think, tmp_path):
    waiting = []
    for _ in range(1 + thinking.MOST_BACKLOG):
        waiting.append(asyncio.create_task(think("hard")))
        await asyncio.sleep(0.01)

    assert await think("normal") == "normal"
    assert await think("hard") == "normal"

    assert not any(task.done() for task in waiting)
    (tmp_path / "done").touch()
    assert set(await asyncio.gather(*waiting)) == {"hard"}


async def test_a_hard_bot_that_is_short_of_time_moves_as_a_normal_one(think):
    assert await think("hard", thinking.SHORTEST_THOUGHT_MS - 1) == "normal"
    assert await think("hard", thinking.SHORTEST_THOUGHT_MS) == "normal"


async def test_an_idle_process_is_stopped_and_another_starts_when_it_is_needed(think, monkeypatch):
    monkeypatch.setattr("stakehall_bots.pool.IDLE_S", 0.05)
    process = (await think("easy")).split()[1]
    await eventually(lambda: not Path("/proc", process).exists())
    assert await think("normal") == "normal"
