"""Stopping a server that outlived its hall, so that two servers never share a store.

Each server inherits a lock on its pid file, which the kernel holds for exactly as long as that server
lives. So the number in a locked file is the server's, and the number in an unlocked one is never used.
"""

import asyncio
import os
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from stakehall.local.errors import LocalError
from stakehall.local.folder import DataFolder
from stakehall.local.locks import POLL_S, try_lock

PID_FILE = "nats-server.pid"
STOP_WAIT_S = 10.0


@asynccontextmanager
async def pid_file_lock(folder: DataFolder) -> AsyncIterator[int]:
    """The empty, locked pid file for the next server to inherit, once any earlier server is gone."""
    with folder.opened(PID_FILE) as fd:
        if not (await _stopped(fd, signal.SIGTERM) or await _stopped(fd, signal.SIGKILL)):
            raise LocalError(
                f"an earlier nats-server (pid {_pid(fd) or 'unknown'}) still uses {folder.path} "
                "and cannot be stopped from here; stop it, then try again"
            )
        os.ftruncate(fd, 0)
        yield fd


async def _stopped(fd: int, number: signal.Signals) -> bool:
    deadline = time.monotonic() + STOP_WAIT_S
    signalled = False
    while not try_lock(fd):
        # A server orphaned in its first moments has yet to write its pid.
        if not signalled and (pid := _pid(fd)):
            signalled = True
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(POLL_S)
    return True


def _pid(fd: int) -> int | None:
    text = os.pread(fd, 9, 0).strip()
    return int(text) if text.isdigit() else None
