"""What a hall's processes have used, from Linux's /proc. Elsewhere there is nothing to report."""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

HALL, NATS, WORKERS = "hall", "nats-server", "workers"


@dataclass
class Usage:
    cpu_s: float = 0
    memory_mb: float = 0
    """Resident."""


def usage_of(pid: int) -> dict[str, Usage]:
    """Of the hall's own process, of its nats-server, and of its other children together."""
    parts: dict[str, Usage] = defaultdict(Usage)
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            head, _, tail = file.read_text(errors="replace").rpartition(") ")
            fields, is_hall = tail.split(), file.parent.name == str(pid)
            if is_hall or fields[1] == str(pid):
                part = parts[HALL if is_hall else NATS if "(nats" in head else WORKERS]
                part.cpu_s += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
                part.memory_mb += int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    return dict(parts)
