"""The streams of an export, derived from a hall's journals."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import aclosing, asynccontextmanager
from itertools import count
from typing import Self

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import LEDGER, MATCHES, STAKES, TOURNAMENTS, TRAIL, Evidence, as_messages
from stakehall.audit.findings import Tally
from stakehall.audit.journals.checks import JournalCheck, OriginsCheck, SenderCheck, unreadable_as_damage
from stakehall.audit.journals.cut import JournalPositions
from stakehall.audit.journals.one_match import find_match
from stakehall.audit.journals.source import JournalSource
from stakehall.audit.names import PlayerNames
from stakehall.messages.base import Unreadable
from stakehall.messages.names import MAX_PARTITIONS
from stakehall.messages.records import pages as journals
from stakehall.messages.records import registry
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.hall_keys import HALL_KEYS_ID, HallKeys
from stakehall.messages.records.ledger import BATCH_KEY
from stakehall.messages.records.ledger_pages import RequestReader
from stakehall.messages.records.pages import Page, table_journal
from stakehall.messages.records.tournaments import TOURNAMENT_KEY
from stakehall.store.streams import Stored

_TYPICAL_COMMIT_BYTES = 500
_JOURNALS = {
    STAKES: journals.LEDGER,
    LEDGER: journals.LEDGER,
    **{f"{MATCHES}{partition}": table_journal(partition) for partition in range(MAX_PARTITIONS)},
}
"""The journal that each stream comes from."""

_Derive = Callable[[Page], Iterable[tuple[str, bytes]]]
"""Gives the subject and bytes of a stream's messages in one page."""


class JournalEvidence(Evidence):
    """A hall's journals, as of the moment when this is first opened. Reading raises Damaged."""

    positions: JournalPositions

    def __init__(self, source: JournalSource) -> None:
        self.source = source

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        async with self.source.opened():
            if not hasattr(self, "positions"):
                await self.take_positions()
            yield self

    async def names(self) -> PlayerNames:
        return PlayerNames(await self.source.names())

    async def keys(self) -> tuple[str, ...]:
        stored = (await self.source.entries(registry.ACCOUNTS)).get(HallKeys.key(HALL_KEYS_ID))
        return stored.keys if isinstance(stored, HallKeys) else ()

    async def about(self, match: str) -> Evidence:
        return await find_match(self.source, self.positions, match) or self

    def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        if stream == TRAIL:
            return self._trail()
        journal = journals.TOURNAMENTS if stream == TOURNAMENTS else _JOURNALS.get(stream, "")
        return _derived(journal, self.positions.pages(self.source, journal), _derivation(stream, subject))

    async def _trail(self) -> AsyncGenerator[list[Stored], None]:
        """As it is now, which is no earlier than the rest."""
        entries = await self.source.entries(registry.TRAIL)
        yield as_messages(entry for entry in entries.values() if isinstance(entry, TrailLine))

    def read_checking(
        self, stream: str, scratch: DiskIndex, tally: Tally
    ) -> AsyncGenerator[list[Stored], None]:
        if stream not in self.sizes:
            return self.read(stream)
        journal = _JOURNALS[stream]
        check = OriginsCheck(scratch, tally) if stream == LEDGER else SenderCheck(journal, scratch, tally)
        return _derived(journal, check.pages(self.positions, self.source), _derivation(stream, None))

    async def check_rest(self, scratch: DiskIndex | None, tally: Tally) -> None:
        done = {_JOURNALS[stream] for stream in self.sizes} if scratch else {journals.LEDGER}
        for journal in sorted({*self.positions.extents, *(scratch.senders() if scratch else ())} - done):
            check = SenderCheck(journal, scratch, tally) if scratch else JournalCheck(journal, tally)
            try:
                async for _ in check.pages(self.positions, self.source):
                    pass
                await self.source.entries(journal)
            except Unreadable as error:
                tally.problems.add(str(error))

    async def take_positions(self) -> Self:
        """Does the work of `opened`, for a source that is open already."""
        positions = self.positions = await JournalPositions.take(self.source)
        self.sizes = {
            stream: positions.extents[journal].size // _TYPICAL_COMMIT_BYTES
            for stream, journal in _JOURNALS.items()
            if not positions.is_empty(journal)
        } | {STAKES: positions.requests, LEDGER: positions.batch}
        return self


async def _derived(
    journal: str, batches: AsyncGenerator[list[Page], None], derive: _Derive
) -> AsyncGenerator[list[Stored], None]:
    seqs = count(1)
    async with aclosing(batches):
        async for pages in batches:
            messages = []
            for page in pages:
                with unreadable_as_damage(journal, page):
                    messages += [Stored(next(seqs), *message) for message in derive(page)]
            yield messages


def _derivation(stream: str, subject: str | None) -> _Derive:
    if stream.startswith(MATCHES):
        start = f"{MATCH_KEY}{subject.rpartition('.')[2]} " if subject else MATCH_KEY
        prefix = f"matches.{stream.removeprefix(MATCHES)}."
        return lambda page: [
            (prefix + record.key.removeprefix(MATCH_KEY), record.data)
            for record in page.records_starting(start)
        ]
    derive = {STAKES: RequestReader().requests_in, TOURNAMENTS: _changes_in}.get(stream, _batches_in)
    return lambda page: [message for message in derive(page) if subject in (None, message[0])]


def _batches_in(page: Page) -> list[tuple[str, bytes]]:
    return [(BATCH_KEY, record.data) for record in page.records_of(BATCH_KEY)]


def _changes_in(page: Page) -> list[tuple[str, bytes]]:
    records = page.records_starting(TOURNAMENT_KEY)
    return [(f"tournaments.{record.key.removeprefix(TOURNAMENT_KEY)}", record.data) for record in records]
