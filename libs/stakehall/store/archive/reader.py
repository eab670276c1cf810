"""Reads one journal's archived messages."""

from bisect import bisect_left
from collections.abc import AsyncGenerator
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from stakehall.messages.records.pages import LEDGER, TOURNAMENTS, is_lobby_journal, is_table_journal
from stakehall.store.archive.keys import journal_key, key_id
from stakehall.store.archive.listing import SegmentList
from stakehall.store.archive.segments import Block, Segment
from stakehall.store.archive.storage import FolderStorage, OutOfReach, SegmentStorage
from stakehall.store.streams import Stored
from stakehall.transport.connection import Connection

_BLOCKS_CACHED = 4


def is_archived(journal: str) -> bool:
    """The registries never are: their pages are few, and name parts that must stay erasable."""
    return journal in (LEDGER, TOURNAMENTS) or is_lobby_journal(journal) or is_table_journal(journal)


class ArchiveReader:
    """It raises Damaged for a missing or altered segment, and OutOfReach when it cannot tell."""

    def __init__(self, connection: Connection, journal: str, subject: str) -> None:
        self.journal = journal
        self.segments = SegmentList(connection, journal)
        self.place = connection.archive
        self._subject = subject
        self._blocks: dict[tuple[int, int], list[bytes]] = {}
        self._recent: tuple[Segment, list[Block]] | None = None
        """The segment that `get` last read from. A match's next page is most often in it too."""

    @property
    def storage(self) -> SegmentStorage:
        if not self.place.url:
            raise OutOfReach("`archive_url` is not set")
        return _storage_at(self.place.url)

    def key(self, segment: Segment | None = None) -> bytes:
        """The one that opens this segment, or that the first segment gets."""
        if not (secret := self.place.key):
            raise OutOfReach("`archive_key` is not set")
        if segment and segment.header.key != key_id(secret):
            raise OutOfReach("`archive_key`, or the data folder's file archive-key, is not the archive's key")
        if not (key := journal_key(secret, self.journal)):
            raise OutOfReach("`archive_key` is the limited key, which does not open matches")
        return key

    async def get(self, seq: int) -> bytes | None:
        """None if it has not been archived."""
        for (first, last), messages in self._blocks.items():
            if first <= seq <= last:
                return messages[seq - first]
        if not (self._recent and self._recent[0].header.first <= seq <= self._recent[0].header.last):
            if not (segment := await self._after(seq - 1)) or seq < segment.header.first:
                return None
            self._recent = segment, list(segment.blocks())
        segment, blocks = self._recent
        block = blocks[bisect_left(blocks, seq, key=attrgetter("last"))]
        messages = segment.unpack(self.key(segment), block, await self.fetch(segment, block))
        self._blocks[block.first, block.last] = messages
        if len(self._blocks) > _BLOCKS_CACHED:
            del self._blocks[next(iter(self._blocks))]
        return messages[seq - block.first]

    async def read(self, after: int, until: int, patience_s: float) -> AsyncGenerator[list[Stored], None]:
        """As many of these messages as have been archived. Close the generator with `aclosing`."""
        while after < until and (segment := await self._after(after, patience_s)):
            file = await self.checked_file(segment)
            for block in segment.blocks():
                if block.last > after and block.first <= until:
                    messages = enumerate(self.unpack(segment, block, file), block.first)
                    yield [Stored(seq, self._subject, data) for seq, data in messages if after < seq <= until]
            after = segment.header.last

    async def checked_file(self, segment: Segment) -> bytes:
        segment.check(file := await self.fetch(segment))
        return file

    def unpack(self, segment: Segment, block: Block, file: bytes) -> list[bytes]:
        return segment.unpack(self.key(segment), block, file[block.start : block.end])

    async def fetch(self, segment: Segment, block: Block | None = None) -> bytes:
        storage, span = self.storage, (block.start, block.end) if block else None
        self.key(segment)
        if (data := await storage.read(segment.name, span)) is not None:
            return data
        if await storage.names(segment.header.key) is None:
            raise OutOfReach(f"`archive_url` has no folder {segment.header.key}; mount or copy it there")
        if (data := await storage.read(segment.name, span)) is not None:  # the archive has just come back
            return data
        raise segment.damage("missing")

    async def _after(self, seq: int, patience_s: float = 0) -> Segment | None:
        if self.segments.end <= seq and is_archived(self.journal):
            await self.segments.read_on(patience_s)
        return self.segments.after(seq)


@lru_cache(8)
def _storage_at(url: str) -> SegmentStorage:
    if not url.startswith("s3://"):
        return FolderStorage(Path(url))
    from stakehall.store.archive.s3 import S3Storage

    return S3Storage(url)
