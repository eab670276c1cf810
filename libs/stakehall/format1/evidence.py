"""An unmigrated store, as an auditor reads it. Release 1.0.0 may still be running on it.

It is cut at the ledger's last batch: STAKES up to that batch's cursor, and each log before its first commit
that names a later batch. Whatever is in it then has its causes in it too.
"""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Self

from stakehall.audit.evidence import TRAIL, Evidence, as_messages, is_stray, one_by_one
from stakehall.audit.journals.source import NatsJournals
from stakehall.format1.layout import LEDGER, MATCHES, STAKES, read_stream, streams_present
from stakehall.format1.registries import Format1Action, trail_line
from stakehall.messages.base import Unreadable
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.ledger import Batch
from stakehall.store.streams import Stored, Stream

_LAST_BATCHES = 8
"""The last message of the ledger may have lost its place to one of those just before it."""


class Format1Evidence(Evidence):
    def __init__(self, store: NatsJournals) -> None:
        """Only the connection of `store` is used."""
        self._store = store
        self.batch = self._newest_batch = 0

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        async with self._store.opened():
            if not hasattr(self, "sizes"):
                await self.take_positions()
            yield self

    async def take_positions(self) -> Self:
        """Does the work of `opened`, for a store that is open already."""
        connection = self._store.connection
        # The ledger comes first: every commit behind a request that it has dealt with is stored by then.
        ledger_end, self.batch, cursor = await self._last_batch()
        ends = {STAKES: cursor, LEDGER: ledger_end}
        for name in await streams_present(connection):
            if name.startswith(MATCHES):
                ends[name] = await Stream(connection, name, "").end()
        _, self._newest_batch, _ = await self._last_batch()
        self.sizes = {name: end for name, end in ends.items() if end}
        return self

    async def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        if stream == TRAIL:
            yield as_messages(await self._trail())
            return
        may_run_ahead = stream.startswith(MATCHES) and self._newest_batch > self.batch
        ahead: set[str] = set()
        async with aclosing(
            read_stream(self._store.connection, stream, self.sizes.get(stream, 0), subject)
        ) as batches:
            async for messages in batches:
                yield [each for each in messages if self._holds(each, ahead)] if may_run_ahead else messages

    async def _trail(self) -> list[TrailLine]:
        lines: dict[int, TrailLine] = {}
        if TRAIL not in await streams_present(self._store.connection):
            return []
        async with aclosing(one_by_one(read_stream(self._store.connection, TRAIL))) as messages:
            async for stored in messages:
                with suppress(Unreadable):  # a stray, or a gap that the audit reports
                    old = Format1Action.decode(stored.data)
                    lines.setdefault(old.n, trail_line(old, stored.data, old.facts.get("player")))
        return list(lines.values())

    def _holds(self, commit: Stored, ahead: set[str]) -> bool:
        with suppress(Unreadable):
            if self.batch < getattr(Commit.decode(commit.data).input, "batch", 0) <= self._newest_batch:
                ahead.add(commit.subject)
        return commit.subject not in ahead

    async def _last_batch(self) -> tuple[int, int, int]:
        """The ledger's last sequence number, and its last batch's number and cursor."""
        ledger = Stream(self._store.connection, LEDGER, "")
        until = end = await ledger.end()
        tail: list[Stored] = []
        while until and len(tail) < _LAST_BATCHES:
            after = max(0, until - max(_LAST_BATCHES, end - until))
            tail[:0] = [
                each async for some in ledger.read(after, until) for each in some if not is_stray(each.data)
            ]
            until = after
        n = cursor = 0
        for stored in tail:
            with suppress(Unreadable):
                if (batch := Batch.decode(stored.data)).n > n:
                    n, cursor = batch.n, batch.cursor
        return end, n, cursor
