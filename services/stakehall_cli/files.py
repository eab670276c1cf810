"""Writing a file that a command was asked for."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from stakehall.local.errors import explained


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """It appears complete or not at all, readable by this user alone. A pipe is written as it is."""
    with explained(f"cannot write {path}", "name another file with --out"):
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        fd, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(fd, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(fd)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
