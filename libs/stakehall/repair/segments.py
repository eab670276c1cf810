"""Reads the archive past its damage."""

from collections.abc import Callable
from contextlib import suppress

from stakehall.messages.base import Unreadable
from stakehall.messages.records.pages import Damaged, Page
from stakehall.store.archive.keys import key_id
from stakehall.store.archive.listing import segments_stream
from stakehall.store.archive.reader import ArchiveReader, is_archived
from stakehall.store.archive.segments import Block, Segment
from stakehall.store.archive.storage import OutOfReach
from stakehall.store.journal import Journal


class SegmentSalvager(ArchiveReader):
    """Gives every block that is sound. An archive that is out of reach stops it, unless that `is_lost`."""

    def __init__(self, journal: Journal, on_damage: Callable[[str], None], *, is_lost: bool) -> None:
        super().__init__(journal.stream.connection, journal.name, journal.stream.subjects)
        self._stream = journal.stream
        self._on_damage = on_damage
        self._is_lost = is_lost

    async def find_segments(self) -> None:
        """Those that NATS lists, and those that it has lost the record of."""
        await self.segments.read_on()
        if self._is_lost or not (self.place.url and is_archived(self.journal)):
            return
        page, seq = None, 0
        while not page and (stored := await self._stream.info() and await self._stream.next(seq)):
            page, seq = Page.parse(self.journal, stored.seq, stored.data), stored.seq
        latest = self.segments.latest
        if (
            not page
            or page.n <= self.segments.end
            or page.prev == (latest.header.last_page if latest else "")
        ):
            return
        # The archive may also hold other histories of this journal, so only the pages' hashes can choose.
        by_last_page = {}
        for name in await self._file_names(page.n):
            with suppress(Unreadable):
                if (segment := Segment.of(await self.storage.read(name) or b"")).name == name:
                    by_last_page[segment.header.last_page] = segment
        found, wanted = [], page.prev
        while (earlier := by_last_page.pop(wanted, None)) and earlier.header.last > self.segments.end:
            found.append(earlier)
            wanted = earlier.header.page_before
        for segment in reversed(found):
            self.segments.include(segment)
        if found:
            self._on_damage(f"NATS had lost the record of {len(found)} of the archive's segments")

    async def checked_file(self, segment: Segment) -> bytes:
        file = b""
        try:
            segment.check(file := await self.fetch(segment))
        except Damaged as damage:
            self._on_damage(damage.what)
        except OutOfReach as error:
            if not self._is_lost:
                raise OutOfReach(f"{error.args[0]}. If it is gone for good, add --archive-lost") from None
        return file

    def unpack(self, segment: Segment, block: Block, file: bytes) -> list[bytes]:
        with suppress(Damaged):
            return super().unpack(segment, block, file) if file else []
        return []

    async def _file_names(self, first_in_nats: int) -> list[str]:
        """If the hall may have archived, an archive with nothing under its key is not taken as empty."""
        folder = key_id(self.place.key or "")
        if names := await self.storage.names(f"{folder}/{self.journal}"):
            return names
        if await self.storage.names(folder) is None and await segments_stream(self._stream.connection).info():
            raise OutOfReach(
                f"NATS has {self.journal} only from page {first_in_nats}, and the archive has nothing for "
                "its key; check `archive_url` and `archive_key`. "
                "If it is gone for good, or was never used, add --archive-lost"
            )
        return []
