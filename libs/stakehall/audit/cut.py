"""One consistent moment of a hall that is in use.

The streams form a cycle, so no order of copying them is consistent by itself. The cut is the ledger's last
batch, STAKES up to that batch's cursor, and each log of a match before its first commit that names a later
batch. Whatever is in it then has its causes in it too.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass

from stakehall.log import read
from stakehall.messages.base import Unreadable
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.ledger import Batch
from stakehall.store import layout
from stakehall.store.streams import Stored, Stream
from stakehall.transport.connection import Connection

STAKES = "STAKES"
LEDGER = "LEDGER"
MATCHES = "MATCHES_"

_LAST_BATCHES = 8
"""The last message of the ledger may have lost its place to one of those just before it."""


@dataclass(frozen=True)
class StreamPositions:
    ends: dict[str, int]
    """The last sequence number to read in each stream that holds anything."""
    batch: int
    newest_batch: int
    """The ledger's last, once the ends were known. A commit that names a later one is damaged, not new."""

    @classmethod
    async def take(cls, connection: Connection) -> "StreamPositions":
        # The ledger comes first: every commit behind a request that it has dealt with is stored by then.
        ledger_end, batch, cursor = await _last_batch(layout.ledger(connection))
        ends = {STAKES: cursor, LEDGER: ledger_end}
        for partition in range(await layout.count_partitions(connection)):
            stream = layout.matches(connection, partition)
            ends[stream.name] = await stream.end()
        _, newest_batch, _ = await _last_batch(layout.ledger(connection))
        return cls({name: end for name, end in ends.items() if end}, batch, newest_batch)

    async def read(
        self, connection: Connection, name: str, subject: str | None = None
    ) -> AsyncGenerator[list[Stored], None]:
        """What the cut holds of one stream, or of one subject in it. Close the generator with `aclosing`."""
        stream, until = stream_named(connection, name), self.ends.get(name, 0)
        if subject and until:
            last = await stream.last(subject)
            until = min(until, last.seq if last else 0)
        may_run_ahead = name.startswith(MATCHES) and self.newest_batch > self.batch
        ahead: set[str] = set()
        async with aclosing(read(stream, subject or stream.subjects, until=until)) as batches:
            async for messages in batches:
                yield [each for each in messages if self._holds(each, ahead)] if may_run_ahead else messages

    def _holds(self, commit: Stored, ahead: set[str]) -> bool:
        if b'"batch":' in commit.data and self.batch < _batch_named(commit.data) <= self.newest_batch:
            ahead.add(commit.subject)
        return commit.subject not in ahead


def stream_named(connection: Connection, name: str) -> Stream:
    if name.startswith(MATCHES):
        return layout.matches(connection, int(name.removeprefix(MATCHES)))
    return {STAKES: layout.stakes, LEDGER: layout.ledger}[name](connection)


async def _last_batch(ledger: Stream) -> tuple[int, int, int]:
    """The ledger's last sequence number, and its last batch's number and cursor."""
    end, n, cursor = await ledger.end(), 0, 0
    tail: list[Stored] = []
    until = end
    while until and len(tail) < _LAST_BATCHES:
        after = max(0, until - max(_LAST_BATCHES, end - until))
        batches = read(ledger, ledger.subjects, after, until)
        tail[:0] = [each async for messages in batches for each in messages if not each.is_stray]
        until = after
    for stored in tail:
        with suppress(Unreadable):
            if (batch := Batch.decode(stored.data)).n > n:
                n, cursor = batch.n, batch.cursor
    return end, n, cursor


def _batch_named(data: bytes) -> int:
    try:
        return getattr(Commit.decode(data).input, "batch", None) or 0
    except Unreadable:
        return 0
