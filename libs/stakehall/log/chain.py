"""One subject as a hash-chained log, appended to by compare-and-set.

While a replicated stream changes leader, two appends may both be let through. The first in the stream
wins: readers skip the other, and a writer that might have a rival reads back before it believes its own.
"""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Generic, TypeVar

from stakehall.log.reading import read
from stakehall.log.streams import Conflict, Stored, Stream
from stakehall.messages.base import Head, Record, Unreadable
from stakehall.messages.refusals import Unavailable

R = TypeVar("R", bound=Record)

_FIRST_STRIDE = 32
_FEW_RECORDS = 24
"""Up to this many are fetched one by one, which is quicker than making a consumer."""


class Chain(Generic[R]):
    """A new one believes its subject empty. After any failed append, make another and load it."""

    def __init__(self, stream: Stream, subject: str, kind: type[R]) -> None:
        self.stream = stream
        self.subject = subject
        self.head = Head()
        self.seq = 0
        """The subject's last sequence number."""
        self._kind = kind
        self._proven = False

    def take(self, stored: Stored) -> R | None:
        """Moves on past the next message of the subject. None for a stray, or if it lost its place."""
        record = None if stored.is_stray else self._kind.decode(stored.data)
        self.seq = stored.seq
        if not record or not self.head.is_followed_by(record):
            return None
        self.head = self.head.after(stored.data)
        return record

    async def records(self) -> AsyncGenerator[tuple[R, bytes], None]:
        """From the head to the end, each with its stored bytes. Close the generator with `aclosing`."""
        last = await self.stream.last(self.subject)
        if not last or last.seq <= self.seq:
            return
        count = last.seq - self.seq if last.is_stray else self._kind.decode(last.data).n - self.head.n
        async with aclosing(self._messages(last, count)) as batches:
            async for messages in batches:
                for stored in messages:
                    if record := self.take(stored):
                        yield record, stored.data
        if self.seq < last.seq:
            raise Unavailable("a log could not be read to its end; try again")

    async def load(self) -> R | None:
        """Reads to the end, and gives the last record that it passed."""
        latest = None
        async for record, _ in self.records():
            latest = record
        return latest

    async def jump_to_end(self) -> R | None:
        """Like `load` in one read, for a log in which two records with one number are the same record."""
        if not (last := await self.stream.last_record(self.subject)):
            return None
        record = self._kind.decode(last.data)
        self.head, self.seq = Head(record.n - 1, record.prev).after(last.data), last.seq
        return record

    async def seek(self, n: int) -> None:
        """Makes record `n` the next to be read."""
        if not (found := await self.find(lambda record: record.n >= n)):
            raise Unreadable(f"record {n} is missing")
        record, stored = found
        self.head, self.seq = Head(n - 1, record.prev), stored.seq - 1

    async def find(self, reached: Callable[[R], bool], *, near_end: bool = False) -> tuple[R, Stored] | None:
        """The first record of which `reached` holds, by bisection: it must hold of every later one too.

        `near_end` strides back from the end first, so that the cost does not grow with the log's length.
        """
        last = await self.stream.last(self.subject)
        found, low, high, stride = None, 0, last.seq if last else 0, _FIRST_STRIDE
        while low < high:
            middle = max((low + high) // 2, high - stride if near_end else 0)
            stride *= 4
            stored = await self.stream.next_record(self.subject, middle, high)
            if stored and not reached(record := self._kind.decode(stored.data)):
                low = stored.seq
            else:
                found, high = (record, stored) if stored else found, middle
        return found

    async def append(self, data: bytes, is_alone: Callable[[], bool] = lambda: False) -> None:
        """Stores the encoded record that follows the head. `is_alone` says whether a lease still holds."""
        seq = await self._store(data)
        if self.stream.link.replicas > 1 and seq > self.seq + 1 and not (self._proven and is_alone()):
            await self._read_back(seq)
        self.head, self.seq, self._proven = self.head.after(data), seq, True

    async def _store(self, data: bytes) -> int:
        while True:
            try:
                return await self.stream.append(self.subject, data, self.seq)
            except Conflict:
                tried = self.seq
                while (stored := await self.stream.next(self.subject, self.seq)) and stored.is_stray:
                    self.seq = stored.seq
                if stored or self.seq == tried:
                    raise

    async def _read_back(self, own_seq: int) -> None:
        after = self.seq
        while (stored := await self.stream.next_record(self.subject, after)) and stored.seq < own_seq:
            if self._kind.decode(stored.data).n > self.head.n:
                raise Conflict
            after = stored.seq
        if not stored:
            raise Unavailable("the hall's store is catching up; try again")

    async def _messages(self, last: Stored, count: int) -> AsyncGenerator[list[Stored], None]:
        if count > _FEW_RECORDS:
            async with aclosing(read(self.stream, self.subject, self.seq, last.seq)) as batches:
                async for messages in batches:
                    yield messages
            return
        while self.seq < last.seq and (stored := await self.stream.next(self.subject, self.seq)):
            yield [stored]
