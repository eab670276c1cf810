"""Whether the disk of a data folder has room. A hall stops writing just before it is really full."""

import os
from pathlib import Path

from stakehall.local.errors import LocalError

LEAST_FREE_BYTES = 2**20
LEAST_FREE_FILES = 16


def is_disk_full(folder: Path, margin: int = 1) -> bool:
    """`margin` asks for that many times the least room."""
    try:
        disk = os.statvfs(folder)
    except OSError:  # whoever writes there next will say why
        return False
    # A file system that has no fixed size, or no fixed number of files, reports a total of 0.
    lacks_bytes = disk.f_blocks and disk.f_bavail * disk.f_frsize < margin * LEAST_FREE_BYTES
    return bool(lacks_bytes or (disk.f_files and disk.f_favail < margin * LEAST_FREE_FILES))


def require_room(folder: Path) -> None:
    """The folder need not exist yet."""
    if is_disk_full(next(each for each in (folder, *folder.parents) if os.path.exists(each))):  # noqa: PTH110
        raise LocalError(f"The disk is full: make room on the disk of {folder}, and try again")
