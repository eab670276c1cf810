"""The stream SEGMENTS, which lists each journal's segments. A page leaves NATS only once it is listed."""

import asyncio
from bisect import bisect_left
from contextlib import aclosing, suppress

from nats.js import api

from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.store.archive.segments import Segment
from stakehall.store.streams import Conflict, Stream
from stakehall.transport.connection import Connection

SEGMENTS = "SEGMENTS"


def segments_stream(connection: Connection) -> Stream:
    return Stream(connection, SEGMENTS, "segments.>")


class SegmentList:
    """One journal's segments, in order. Of two that follow the same one, the first in the stream counts."""

    def __init__(self, connection: Connection, journal: str) -> None:
        self.journal = journal
        self.latest: Segment | None = None
        self._stream = segments_stream(connection)
        self._subject = f"segments.{journal}"
        self._seq = 0
        self._counted_seq = 0
        """Each read starts again here, since a damaged copy of the stream may have left the next one out."""
        self._ends: list[int] = []
        self._encoded: list[bytes] = []
        """Years of segments take far less memory so."""
        self._reading = asyncio.Lock()

    @property
    def end(self) -> int:
        """The last sequence number that is listed."""
        return self._ends[-1] if self._ends else 0

    def after(self, seq: int) -> Segment | None:
        """The first that holds a later message."""
        place = bisect_left(self._ends, seq + 1)
        return Segment.decode(self._encoded[place]) if place < len(self._ends) else None

    def all(self) -> list[Segment]:
        return [Segment.decode(data) for data in self._encoded]

    async def read_on(self, patience_s: float = 0) -> None:
        stream = self._stream
        async with (
            self._reading,
            aclosing(stream.read(self._counted_seq, None, self._subject, patience_s)) as batches,
        ):
            async for messages in batches:
                for stored in messages:
                    end = self.end
                    self._take(stored.data)
                    if self.end > end:
                        self._counted_seq = stored.seq
                    self._seq = stored.seq

    async def propose(self, segment: Segment) -> None:
        """Lists it, unless another archiver was quicker. `latest` then says what counts."""
        expected = {api.Header.EXPECTED_LAST_SUBJECT_SEQUENCE.value: str(self._seq)}
        with suppress(Conflict):
            await self._stream.append(self._subject, segment.encode(), expected)
        await self.read_on()

    def include(self, segment: Segment) -> None:
        """In this object alone."""
        self.latest = segment
        self._ends.append(segment.header.last)
        self._encoded.append(segment.encode())

    def _take(self, data: bytes) -> None:
        if not data.startswith(b'{"v":'):
            return
        try:
            segment = Segment.decode(data)
        except NewerFormat:
            raise
        except Unreadable:
            return
        header, prev = segment.header, self.latest.hash if self.latest else ""
        if (header.journal, header.first, header.prev) == (self.journal, self.end + 1, prev):
            self.include(segment)
