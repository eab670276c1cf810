"""A checksum of each page of the SQLite file, kept beside it, so that a start finds any damage.

The file itself changes only at a checkpoint, which copies pages from the write-ahead log. The checksums of
those pages are saved just before. So after any stop the file fits them, or will once that checkpoint is done.
"""

import os
import struct
import zlib
from pathlib import Path

PAGE_BYTES = 4096

_SUM = struct.Struct(">I")
_LOG_HEADER_BYTES = 32
_FRAME_HEADER = struct.Struct(">II16x")
"""A page's number and, in the last frame of a transaction, how many pages the file then has."""
_PAGES_AT_A_TIME = 256


class PageChecksums:
    def __init__(self, file: Path) -> None:
        self.path = file.with_name(f"{file.name}-sums")
        self.log = file.with_name(f"{file.name}-wal")
        self._file = file
        self._sums = bytearray()

    def fit_the_file(self) -> bool:
        """Call it only while SQLite has the file closed, since closing it here would drop SQLite's locks."""
        self._sums = bytearray()
        with self._file.open("rb") as file:
            while pages := memoryview(file.read(_PAGES_AT_A_TIME * PAGE_BYTES)):
                if len(pages) % PAGE_BYTES:
                    return False
                for start in range(0, len(pages), PAGE_BYTES):
                    self._sums += _checksum(pages[start : start + PAGE_BYTES])
        return bool(self._sums) and self.path.exists() and self.path.read_bytes() == self._sums

    def save_for_checkpoint(self) -> None:
        """Saves the checksums that the file will have once the log has been copied into it."""
        written: dict[int, bytes] = {}
        size = _FRAME_HEADER.size + PAGE_BYTES
        with self.log.open("rb", buffering=_PAGES_AT_A_TIME * PAGE_BYTES) as log:
            os.fsync(log.fileno())
            log.seek(_LOG_HEADER_BYTES)
            while len(frame := log.read(size)) == size:
                number, pages = _FRAME_HEADER.unpack_from(frame)
                written[number] = _checksum(frame[_FRAME_HEADER.size :])
                if pages:
                    self._take_transaction(written, pages)
                    written = {}
        with (draft := self.path.with_name(f"{self.path.name}.new")).open("wb") as out:
            out.write(self._sums)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(self.path)

    def _take_transaction(self, written: dict[int, bytes], pages: int) -> None:
        """A page that is never written, as SQLite's lock page is not, holds zeros."""
        self._sums += _checksum(bytes(PAGE_BYTES)) * (pages - len(self._sums) // _SUM.size)
        for number, checksum in written.items():
            self._sums[(number - 1) * _SUM.size : number * _SUM.size] = checksum
        del self._sums[pages * _SUM.size :]


def _checksum(page: bytes | memoryview) -> bytes:
    return _SUM.pack(zlib.crc32(page))
