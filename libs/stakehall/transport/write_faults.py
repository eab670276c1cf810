"""Why the store takes no writes, as far as this process has found or heard."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

DISK_FULL = "The disk is full; play resumes once there is room"
REMEMBERED_S = 5.0
"""How long a refusal counts, unless it is repeated."""


@dataclass(frozen=True)
class WriteFault:
    cause: str
    until: float
    """On the monotonic clock."""
    stuck_at: int | None = None
    """The last sequence number of a stream that will take no more until its server restarts."""


class WriteFaults:
    def __init__(self) -> None:
        self.is_disk_full: Callable[[], bool] = lambda: False
        """Only a process on the store's own machine can tell."""
        self.by_stream: dict[str, WriteFault] = {}
        self.by_replica: dict[str, WriteFault] = {}
        """What other processes have found."""

    @property
    def found(self) -> str | None:
        """The cause that this process has found itself."""
        return DISK_FULL if self.is_disk_full() else _current(self.by_stream)

    @property
    def cause(self) -> str | None:
        return self.found or _current(self.by_replica)

    @property
    def stuck(self) -> dict[str, int]:
        return {name: each.stuck_at for name, each in self.by_stream.items() if each.stuck_at is not None}

    def note_refusal(self, stream: str, cause: str) -> None:
        self.by_stream[stream] = WriteFault(cause, time.monotonic() + REMEMBERED_S)

    def note_stuck(self, stream: str, last_seq: int, cause: str) -> None:
        self.by_stream[stream] = WriteFault(cause, math.inf, last_seq)

    def hear(self, replica: str, cause: str | None) -> None:
        if cause:
            self.by_replica[replica] = WriteFault(cause, time.monotonic() + REMEMBERED_S)
        else:
            self.by_replica.pop(replica, None)


def _current(faults: dict[str, WriteFault]) -> str | None:
    return next((each.cause for each in faults.values() if each.until > time.monotonic()), None)
