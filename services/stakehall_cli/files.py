"""Writing a file that a command was asked for."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from stakehall.local.errors import LocalError, explained


@contextmanager
def written_whole(path: Path, *, replace: bool = True, flag: str = "--out") -> Iterator[BinaryIO]:
    """It appears complete or not at all, readable by this user alone. A pipe is written as it is."""
    with explained(f"cannot write {path}", f"name another file with {flag}"):
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        _refuse_if_taken(path, replace, flag)
        fd, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(fd, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(fd)
            _refuse_if_taken(path, replace, flag)
            Path(draft).replace(path)
            sync_folder(path.parent)
        finally:
            Path(draft).unlink(missing_ok=True)


def is_standard_output(path: Path) -> bool:
    """As /dev/stdout is. A report that was printed there would spoil the file."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False


def _refuse_if_taken(path: Path, replace: bool, flag: str) -> None:
    if not replace and path.exists():
        forced = ", or replace it with --force" if flag == "--out" else ""
        raise LocalError(f"{path} exists; name another file with {flag}{forced}")


def sync_folder(folder: Path) -> None:
    """Until then a power cut could undo the renaming. Not every folder can be opened or synced."""
    with suppress(OSError):
        fd = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(fd)
        finally:
            os.close(fd)
