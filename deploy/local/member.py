"""One process of a local cluster, which can be stopped in every way that a container can."""

import os
import random
import signal
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired

HOST = "127.0.0.1"
STOP_WAIT_S = 20
STOPPED_LATE = 124  # the status that timeout(1) gives

_given: set[int] = set()


def free_port() -> int:
    """From below the ephemeral range, so that no connection takes it while its process is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server((HOST, port)):
            if port not in _given:
                _given.add(port)
                return port


@dataclass(frozen=True)
class Machine:
    """Where a member runs. The default is here, on loopback."""

    host: str = HOST
    entry: tuple[str, ...] = ()
    """The words before a command that make it run there."""


@dataclass(eq=False)
class Member:
    name: str
    role: str
    """A service, `nats` or `proxy`."""
    command: list[str]
    environment: dict[str, str] = field(repr=False)
    folder: Path
    probe_port: int = 0
    machine: Machine = field(default_factory=Machine)
    process: Popen[bytes] | None = None

    @property
    def probe_url(self) -> str:
        return f"http://{self.machine.host}:{self.probe_port}"

    @property
    def log_file(self) -> Path:
        return self.folder.with_suffix(".log")

    @property
    def log(self) -> str:
        """A node with a damaged disk may quote any bytes."""
        return self.log_file.read_text(errors="replace") if self.process else ""

    @property
    def last_words(self) -> str:
        return self.log.strip().rpartition("\n")[2]

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("ab") as log:
            self.process = Popen(
                [*self.machine.entry, *self.command],
                cwd=self.folder,
                env=self.environment,
                stdin=DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def send(self, number: signal.Signals) -> None:
        """SIGTERM goes to the process alone, as a container's does; any other to its children too."""
        if self.process and self.is_running:
            with suppress(ProcessLookupError):
                (os.kill if number == signal.SIGTERM else os.killpg)(self.process.pid, number)

    def wait(self) -> int | None:
        """For it to end after a signal, killing it if it will not. Gives the exit status."""
        if not self.process:
            return None
        self.send(signal.SIGCONT)
        with suppress(TimeoutExpired):
            return self.process.wait(STOP_WAIT_S)
        self.send(signal.SIGKILL)
        self.process.wait()
        return STOPPED_LATE
