"""Where segments are kept: a folder here, and an S3 bucket in s3.py."""

import asyncio
import os
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from stakehall.messages.refusals import Unavailable

T = TypeVar("T")

PATIENCE_S = 60
_DRAFT = ".draft"
_ABANDONED_AFTER_S = 3600
_threads = ThreadPoolExecutor(4, "archive")
"""Its own, so that a network disk that hangs holds up nothing else."""


class OutOfReach(Unavailable):
    """The archive cannot be used now. That says nothing about what it holds."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the hall's archive is out of reach: {cause}")
        self.args = (cause,)


class SegmentStorage(ABC):
    """Each method raises OutOfReach. Its cause may reach a player, so it names no path or host."""

    @abstractmethod
    async def read(self, name: str, span: tuple[int, int] | None = None) -> bytes | None:
        """The file, or what it has between two offsets. None if there is no such file."""

    @abstractmethod
    async def write(self, name: str, data: bytes) -> None:
        """Whole or not at all, and durable when it returns."""

    @abstractmethod
    async def names(self, folder: str) -> list[str] | None:
        """Of the files below a folder. None if there is no such folder."""


class FolderStorage(SegmentStorage):
    """Written by hand, since obstore's local store does not sync."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def read(self, name: str, span: tuple[int, int] | None = None) -> bytes | None:
        def read() -> bytes | None:
            with suppress(FileNotFoundError), (self._path / name).open("rb") as file:
                return os.pread(file.fileno(), span[1] - span[0], span[0]) if span else file.read()
            return None

        return await _in_thread(read)

    async def write(self, name: str, data: bytes) -> None:
        await _in_thread(lambda: self._write(self._path / name, data))

    async def names(self, folder: str) -> list[str] | None:
        def names() -> list[str] | None:
            if not (below := self._path / folder).exists():
                return None
            return [str(file.relative_to(self._path)) for file in below.rglob("*.segment")]

        return await _in_thread(names)

    def _write(self, path: Path, data: bytes) -> None:
        # Not the archive's own parents: if those are missing, a disk is probably not mounted.
        folders = [self._path, path.parent.parent, path.parent]
        for folder in folders:
            folder.mkdir(mode=0o700, exist_ok=True)
        for abandoned in path.parent.glob(f"*{_DRAFT}"):
            with suppress(FileNotFoundError):
                if abandoned.stat().st_mtime < time.time() - _ABANDONED_AFTER_S:
                    abandoned.unlink()
        fd, draft = tempfile.mkstemp(_DRAFT, dir=path.parent)
        try:
            with os.fdopen(fd, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(fd)
                if sys.platform == "linux":  # so that reading it back reads the disk, and not the cache
                    os.posix_fadvise(fd, 0, 0, os.POSIX_FADV_DONTNEED)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        for folder in folders:
            _sync(folder)
        with suppress(PermissionError):  # it was not made here, then
            _sync(self._path.parent)


def _sync(folder: Path) -> None:
    fd = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)


async def _in_thread(work: Callable[[], T]) -> T:
    try:
        async with asyncio.timeout(PATIENCE_S):
            return await asyncio.get_running_loop().run_in_executor(_threads, work)
    except OSError as error:
        raise OutOfReach(f"its folder cannot be used ({error.strerror or 'no answer'})") from None
