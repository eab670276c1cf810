"""Another date, small segments, or a `kill -9` at a chosen moment, for this process's commands and halls."""

import asyncio
import itertools
import os
import signal
import time
from pathlib import Path
from unittest.mock import patch

from stakehall.store.management import delete_stream
from tests.support.hall import stakehall

_SITE = {"PYTHONPATH": str(Path(__file__).with_name("rigged"))}
_READS = r"^\$JS\.API\.(INFO|CONSUMER|DIRECT|STREAM\.(INFO|NAMES|LIST|MSG\.GET))"
_real_time_ns = time.time_ns


def set_clock(monkeypatch, at_ms):
    """The wall clock runs on from this time, here and in every process that the test starts."""
    shift_ms = at_ms - _real_time_ns() // 1_000_000
    monkeypatch.setattr(time, "time_ns", lambda: _real_time_ns() + shift_ms * 1_000_000)
    for name, value in (_SITE | {"RIGGED_CLOCK_MS": str(shift_ms)}).items():
        monkeypatch.setenv(name, value)


def with_small_segments():
    """A context, in which commands cut the archive's segments at 20 kB, and a repair its pages at 2 kB."""
    return patch.dict(os.environ, _SITE | {"RIGGED_SEGMENT_BYTES": "20000"})


def killed_after(requests, command, data, *, only_writes=False, **settings):
    """Kills a command and its nats-server between so many requests and the next. False if it ended first."""
    rigging = {"RIGGED_LAST_REQUEST": str(requests), "RIGGED_UNCOUNTED": _READS if only_writes else "^$"}
    with patch.dict(os.environ, _SITE | rigging):
        done = stakehall(command, "--data", data, **settings)
    assert done.returncode in (0, -signal.SIGKILL), done.stderr
    if done.returncode:
        os.kill(int((data / "nats-server.pid").read_text()), signal.SIGKILL)
    return bool(done.returncode)


async def cut_short(connection, requests, work):
    """Cancels the work once it has made so many requests. Returns its result, or else None."""
    request, numbers = connection.client.request, itertools.count(1)

    async def counted(*arguments, **options):
        answer = await request(*arguments, **options)
        if next(numbers) == requests:
            task.cancel()
        return answer

    with patch.object(connection.client, "request", counted):
        await asyncio.wait([task := asyncio.create_task(work)])
    await delete_stream(connection, "KV_REBUILDING")  # or the next try might wait for the lock to lapse
    return None if task.cancelled() else task.result()
