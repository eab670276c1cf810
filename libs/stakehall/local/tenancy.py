"""Who holds a data folder: an exclusive lock, and in the locked file a note from its holder."""

import asyncio
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Literal

from stakehall.local.disk import require_room
from stakehall.local.folder import DataFolder
from stakehall.local.locks import POLL_S, locked, try_lock

Role = Literal["hall", "reader"]


@dataclass(frozen=True)
class Holder:
    role: Role
    pid: int
    url: str | None = field(repr=False)  # None while its server starts or stops


@dataclass(frozen=True)
class Tenancy:
    """One process's part in a folder: as its holder, or as a guest on the holder's server.

    The note is read and written only under a brief lock on the folder itself, taken together with any
    attempt on the holder's lock. So nobody reads half a note, or a dead holder's.
    """

    folder: DataFolder
    role: Role
    hold_fd: int
    guests_fd: int

    def claim(self) -> Holder | None:
        """Become the holder, or say who is. A reader that is given a URL is now that holder's guest."""
        with locked(self.folder.path):
            if try_lock(self.hold_fd):
                require_room(self.folder.path)
                self._write_note(None)
                return None
            holder = Holder(**json.loads(os.pread(self.hold_fd, 4096, 0)))
            if self.role == "reader" and holder.role == "reader" and holder.url:
                try_lock(self.guests_fd, shared=True)  # free, since the holder has not withdrawn its URL
            return holder

    @contextmanager
    def offering(self, url: str) -> Iterator[None]:
        """Let readers find the holder's server."""
        with locked(self.folder.path):
            self._write_note(url)
        try:
            yield
        finally:
            if self.folder.path.is_dir():
                with locked(self.folder.path):
                    self._write_note(None)

    async def outstay_guests(self) -> None:
        while not try_lock(self.guests_fd):  # noqa: ASYNC110 - they are other processes
            await asyncio.sleep(POLL_S)

    def _write_note(self, url: str | None) -> None:
        note = json.dumps(asdict(Holder(self.role, os.getpid(), url))).encode()
        os.pwrite(self.hold_fd, note, 0)
        os.ftruncate(self.hold_fd, len(note))


@contextmanager
def tenancy(folder: DataFolder, role: Role) -> Iterator[Tenancy]:
    """Whatever is claimed through this is given up on leaving it."""
    with folder.opened("hall.lock") as hold_fd, folder.opened("readers.lock") as guests_fd:
        yield Tenancy(folder, role, hold_fd, guests_fd)
