"""Where the hall that runs on a data folder listens. The file counts only while that hall holds its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from stakehall.local.errors import explained
from stakehall.local.folder import DataFolder
from stakehall.local.locks import locked, try_lock

ADDRESS_FILE = "hall.url"


@contextmanager
def publishing_address(folder: DataFolder, url: str) -> Iterator[bool]:
    """Gives False if another hall has published its own, as a second `up --nats` on one folder finds."""
    with folder.opened(ADDRESS_FILE) as fd:
        with explained(f"cannot write {folder.path / ADDRESS_FILE}", "fix that"), locked(folder.path):
            if is_first := try_lock(fd):
                os.ftruncate(fd, os.pwrite(fd, f"{url}\n".encode(), 0))
        yield is_first


def has_had_hall(folder: DataFolder) -> bool:
    return (folder.path / ADDRESS_FILE).exists()


def running_address(folder: DataFolder) -> str | None:
    file = folder.path / ADDRESS_FILE
    with explained(f"cannot read {file}", "run this as the user who runs the hall"):
        if not has_had_hall(folder):
            return None
        with locked(folder.path), file.open() as opened:
            return None if try_lock(opened.fileno(), shared=True) else opened.read().strip()
