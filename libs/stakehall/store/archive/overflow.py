"""Archives journals while a restore or a repair fills them, so that NATS never holds all their pages."""

from collections import Counter
from collections.abc import Awaitable, Callable

from stakehall.store.archive.archiver import ArchiveTotals, JournalArchiver
from stakehall.store.archive.listing import segments_stream
from stakehall.store.archive.segments import SEGMENT_BYTES
from stakehall.store.journal import Journal


class Overflow:
    """Save the cores' states afterwards, or each start would read the whole archive."""

    def __init__(self) -> None:
        self.totals = ArchiveTotals()
        self._archivers: dict[str, JournalArchiver] = {}
        self._bytes: Counter[str] = Counter()

    async def note_added(
        self, journal: Journal, size: int, flush: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """After each half segment it archives all but the last page. `flush` stores the pages in hand."""
        self._bytes[journal.name] += size
        if self._bytes[journal.name] < SEGMENT_BYTES // 2:
            return
        del self._bytes[journal.name]
        if flush:
            await flush()
        if journal.name not in self._archivers:
            await segments_stream(journal.stream.connection).ensure()
            self._archivers[journal.name] = JournalArchiver(journal, self.totals, _is_held_already)
        await self._archivers[journal.name].move(lambda _: True, await journal.stream.end())


async def _is_held_already() -> None:
    """The gate keeps everybody else off the store."""
