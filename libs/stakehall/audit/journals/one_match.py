"""Finds one paid match without reading the journals from their start.

The ledger is read back to the match's stakes. Its payout names the page with the last commit, and each commit
names the page of the one before.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from stakehall.audit.evidence import Evidence
from stakehall.audit.journals.cut import JournalPositions
from stakehall.audit.journals.source import JournalSource
from stakehall.messages.base import Unreadable
from stakehall.messages.names import MATCH_ID, is_room, partition_of
from stakehall.messages.records.commits import MATCH_KEY, commit_subject
from stakehall.messages.records.ledger import BATCH_KEY, Batch, Entry
from stakehall.messages.records.notes import ORIGINS_KEY, Origins
from stakehall.messages.records.pages import LEDGER, Page, table_journal
from stakehall.messages.records.stakes import MatchProposed
from stakehall.store.streams import Stored

_FIRST_WINDOW = 64


class MatchEvidence(Evidence):
    """One match's log, and the ledger's batches that mention it."""

    def __init__(self, log: list[Stored], entries: list[Entry]) -> None:
        self._log = log
        self._entries = entries

    async def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        yield self._log

    async def entries(self, mentioning: str = "") -> AsyncGenerator[Entry, None]:
        for entry in self._entries:
            yield entry


async def find_match(source: JournalSource, positions: JournalPositions, match: str) -> MatchEvidence | None:
    """None for a room, a match that is not paid, or at any sign of damage, which reading it all will name."""
    if MATCH_ID.fullmatch(match) and not is_room(match):
        with suppress(Unreadable):
            pages = await _ledger_pages(source, positions, match)
            notes = (Origins.decode(each.data) for page in pages for each in page.records_of(ORIGINS_KEY))
            if last := max((note.logs.get(match, 0) for note in notes), default=0):
                return MatchEvidence(await _log(source, match, last), _entries_in(pages))
    return None


async def _ledger_pages(source: JournalSource, positions: JournalPositions, match: str) -> list[Page]:
    """Those that mention the match. It reads windows that double in length, the newest first."""
    until, mark = positions.extents[LEDGER].end, positions.marks.get(LEDGER)
    if mark and mark.head.n > until:
        raise Unreadable("the ledger is shorter than its mark")
    found: list[Page] = []
    length, later = _FIRST_WINDOW, None
    while until and not any(_opens(entry, match) for entry in _entries_in(found)):
        after, first, digest, mentions = max(0, until - length), None, None, []
        async with aclosing(source.messages(LEDGER, after, until)) as batches:
            async for messages in batches:
                for page in filter(None, (Page.parse(LEDGER, each.seq, each.data) for each in messages)):
                    head, first = page.head, first or page
                    if digest not in (None, page.prev) or (
                        mark and mark.head.n == page.n and mark.head != head
                    ):
                        raise Unreadable("the ledger's chain is broken")
                    digest = head.hash
                    mentions += [page] * (match.encode() in page.data)
        if later and digest not in (None, later.prev):
            raise Unreadable("the ledger's chain is broken")
        found, later, until, length = mentions + found, first or later, after, 2 * length
    return found


def _entries_in(pages: list[Page]) -> list[Entry]:
    batches = (Batch.decode(record.data) for page in pages for record in page.records_of(BATCH_KEY))
    return [entry for batch in batches for entry in batch.entries]


def _opens(entry: Entry, match: str) -> bool:
    return entry.match == match and isinstance(entry.request, MatchProposed) and not entry.declined


async def _log(source: JournalSource, match: str, n: int) -> list[Stored]:
    journal, newest_first = table_journal(partition_of(match)), []
    while n:
        page = await source.page(journal, n)
        if not (records := page.records_of(MATCH_KEY + match) if page else []) or records[0].back >= n:
            raise Unreadable("a page of the log is missing or changed")
        newest_first += [record.data for record in reversed(records)]
        n = records[0].back
    return [Stored(seq, commit_subject(match), data) for seq, data in enumerate(reversed(newest_first), 1)]
