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

from stakehall.local.disk import require_room
from stakehall.local.errors import LocalError, explained
from stakehall.local.folder import DataFolder
from stakehall.local.locks import POLL_S
from stakehall.local.orphan import PID_FILE, STOP_WAIT_S, pid_file_lock
from stakehall.local.store_files import prepare_store

USER = "stakehall"
LOG_FILE = "nats-server.log"
START_WAIT_S = 300  # a large store is checked after a crash

# The server runs inside the data folder, so no path of the user's has to be quoted here.
# The default max_file_store is a share of the room that is free at start, however much is stored by then.
CONFIG = """\
# Written at every start: edits are lost.
host: 127.0.0.1
port: {port}
ports_file_dir: "."
pid_file: "{pid_file}"
log_file: "{log_file}"
logfile_size_limit: 10MB
logfile_max_num: 3
server_name: stakehall
authorization {{ user: "{user}", password: "{password}" }}
jetstream {{ store_dir: ".", sync_interval: always, max_file_store: 1000TB }}
"""


class Server:
    """A nats-server on a data folder. Its `url` holds the credential, so keep that out of logs."""

    _process: asyncio.subprocess.Process

    def __init__(self, folder: DataFolder, program: Path) -> None:
        self.folder = folder
        self.log_file = folder.path / LOG_FILE
        self._program = program.absolute()
        self._password = secrets.token_hex(24)
        self._port = -1  # any that is free

    @property
    def url(self) -> str:
        return f"nats://{USER}:{self._password}@127.0.0.1:{self._port}"

    @property
    def pid(self) -> int:
        return self._process.pid

    async def exited(self) -> int:
        """Wait until the server is gone, and give its exit status."""
        return await self._process.wait()

    async def start(self, *, every_block: bool = False) -> None:
        """`every_block` is for a command that reads old pages too. It takes longer in a large store."""
        require_room(self.folder.path)
        async with pid_file_lock(self.folder) as pid_fd:
            with explained(f"cannot check the store in {self.folder.path}", "run this as its owner"):
                prepare_store(self.folder.path, every_block=every_block)
            with self.folder.opened(LOG_FILE, append=True) as log_fd:
                self._process = await self._spawn(pid_fd, log_fd)
        try:
            self._port = await self._await_port()
        except BaseException:
            await self.stop()
            raise
        _let_the_hall_finish_its_turn(self.pid)

    async def restart(self) -> None:
        """Its URL stays the same, so clients find it again."""
        await self.stop()
        await self.start()

    async def stop(self) -> None:
        try:
            _signal(self._process, signal.SIGTERM)
            with suppress(TimeoutError):
                async with asyncio.timeout(STOP_WAIT_S):
                    await self._process.wait()
        finally:
            # Safe even when the wait was cancelled: every acknowledged write is already on disk.
            _signal(self._process, signal.SIGKILL)
            await self._process.wait()

    async def _spawn(self, pid_fd: int, log_fd: int) -> asyncio.subprocess.Process:
        text = CONFIG.format(
            port=self._port, pid_file=PID_FILE, log_file=LOG_FILE, user=USER, password=self._password
        )
        config = self.folder.write_secret("nats-server.conf", text)
        for stale in self.folder.path.glob("*_*.ports"):
            stale.unlink()
        with explained(f"cannot run {self._program}", "set STAKEHALL_NATS_SERVER to the path of nats-server"):
            return await asyncio.create_subprocess_exec(
                *(self._program, "--config", config),
                cwd=self.folder.path,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log_fd,
                stderr=log_fd,
                pass_fds=[pid_fd],
                start_new_session=True,  # Ctrl-C must reach only the hall, which stops its store last
            )

    async def _await_port(self) -> int:
        """The server writes its ports file once it listens, which is after JetStream has recovered."""
        deadline = time.monotonic() + START_WAIT_S
        while self._process.returncode is None:
            for file in self.folder.path.glob("*_*.ports"):
                with suppress(ValueError, FileNotFoundError):  # half written, or the server has just died
                    return int(json.loads(file.read_bytes())["nats"][0].rpartition(":")[2])
            require_room(self.folder.path)
            if time.monotonic() > deadline:
                raise LocalError(f"nats-server was not ready after {START_WAIT_S}s; see {self.log_file}")
            await asyncio.sleep(POLL_S)
        cause = _last_line(self.log_file) or f"exit status {self._process.returncode}"
        raise LocalError(f"nats-server stopped while starting ({cause}); see {self.log_file}")


@asynccontextmanager
async def running(folder: DataFolder, program: Path, *, every_block: bool = False) -> AsyncIterator[Server]:
    """Run a server on a folder that the caller holds."""
    server = Server(folder, program)
    await server.start(every_block=every_block)
    try:
        yield server
    finally:
        await server.stop()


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


def _signal(process: asyncio.subprocess.Process, number: signal.Signals) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):  # it died a moment ago
            os.killpg(process.pid, number)
