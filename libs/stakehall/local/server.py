"""One nats-server on a data folder, as a child process: start, readiness, stop."""

import asyncio
import json
import os
import secrets
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from stakehall.local.errors import LocalError, explained
from stakehall.local.folder import DataFolder
from stakehall.local.locks import POLL_S
from stakehall.local.orphan import PID_FILE, STOP_WAIT_S, pid_file_lock

USER = "stakehall"
LOG_FILE = "nats-server.log"
START_WAIT_S = 300  # a large store is checked after a crash

# The server runs inside the data folder, so no path of the user's has to be quoted here.
CONFIG = """\
# Written at every start: edits are lost.
host: 127.0.0.1
port: -1
ports_file_dir: "."
pid_file: "{pid_file}"
log_file: "{log_file}"
logfile_size_limit: 10MB
logfile_max_num: 3
authorization {{ user: "{user}", password: "{password}" }}
jetstream {{ store_dir: ".", sync_interval: always }}
"""


class Server:
    """A running nats-server. Its `url` holds the credential, so keep that out of logs."""

    def __init__(self, process: asyncio.subprocess.Process, url: str, log_file: Path) -> None:
        self._process = process
        self.pid = process.pid
        self.url = url
        self.log_file = log_file

    async def exited(self) -> int:
        """Wait until the server is gone, and give its exit status."""
        return await self._process.wait()


@asynccontextmanager
async def running(folder: DataFolder, program: Path) -> AsyncIterator[Server]:
    """Run a server on a folder that the caller holds."""
    password = secrets.token_hex(24)
    log_file = folder.path / LOG_FILE
    async with pid_file_lock(folder) as pid_fd:
        with folder.opened(LOG_FILE, append=True) as log_fd:
            process = await _spawn(folder, program, password, pid_fd, log_fd)
    try:
        port = await _await_port(folder, process)
        _let_the_hall_finish_its_turn(process.pid)
        yield Server(process, f"nats://{USER}:{password}@127.0.0.1:{port}", log_file)
    finally:
        await _stop(process)


async def _spawn(
    folder: DataFolder, program: Path, password: str, pid_fd: int, log_fd: int
) -> asyncio.subprocess.Process:
    text = CONFIG.format(pid_file=PID_FILE, log_file=LOG_FILE, user=USER, password=password)
    config = folder.write_secret("nats-server.conf", text)
    for stale in folder.path.glob("*_*.ports"):
        stale.unlink()
    with explained(f"cannot run {program}", "set STAKEHALL_NATS_SERVER to the path of nats-server"):
        return await asyncio.create_subprocess_exec(
            program.absolute(),  # noqa: ASYNC240 - no disk is read
            "--config",
            config,
            cwd=folder.path,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log_fd,
            stderr=log_fd,
            pass_fds=[pid_fd],
            start_new_session=True,  # Ctrl-C must reach only the hall, which stops its store last
        )


async def _await_port(folder: DataFolder, process: asyncio.subprocess.Process) -> int:
    """The server writes its ports file once it listens, which is after JetStream has recovered."""
    log_file = folder.path / LOG_FILE
    deadline = time.monotonic() + START_WAIT_S
    while process.returncode is None:
        for file in folder.path.glob("*_*.ports"):
            with suppress(ValueError, FileNotFoundError):  # half written, or the server has just died
                return int(json.loads(file.read_bytes())["nats"][0].rpartition(":")[2])
        if time.monotonic() > deadline:
            raise LocalError(f"nats-server was not ready after {START_WAIT_S}s; see {log_file}")
        await asyncio.sleep(POLL_S)
    cause = _last_line(log_file) or f"exit status {process.returncode}"
    raise LocalError(f"nats-server stopped while starting ({cause}); see {log_file}")


def _let_the_hall_finish_its_turn(pid: int) -> None:
    """Each synced write wakes one of the server's threads, and by default that takes the hall's core.

    On Linux a batch thread has the same share of time, but waits for a free core. New threads inherit it.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            for thread in Path(f"/proc/{pid}/task").iterdir():
                os.sched_setscheduler(int(thread.name), os.SCHED_BATCH, os.sched_param(0))


def _last_line(file: Path) -> str:
    return file.read_text(errors="replace").strip().rpartition("\n")[2][:300]


async def _stop(process: asyncio.subprocess.Process) -> None:
    try:
        _signal(process, signal.SIGTERM)
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_WAIT_S):
                await process.wait()
    finally:
        # Safe even when the wait was cancelled: every acknowledged write is already on disk.
        _signal(process, signal.SIGKILL)
        await process.wait()


def _signal(process: asyncio.subprocess.Process, number: signal.Signals) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):  # it died a moment ago
            os.killpg(process.pid, number)
