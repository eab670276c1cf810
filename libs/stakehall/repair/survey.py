"""Reads every journal past its damage, and notes what is missing. It changes no message."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Tally
from stakehall.audit.journals.checks import JournalCheck, OriginsCheck, SenderCheck
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records import lobby, notes
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.ledger_pages import RequestReader
from stakehall.messages.records.pages import (
    LEDGER,
    TOURNAMENTS,
    Damaged,
    Mark,
    Page,
    is_lobby_journal,
    is_table_journal,
    share_of,
)
from stakehall.messages.records.registry import REGISTRIES
from stakehall.messages.records.tickets import TICKETS_KEY, TicketChanges
from stakehall.rebuild.records import HallRecords
from stakehall.rebuild.tournaments import TournamentGatherer
from stakehall.repair.segments import SegmentSalvager
from stakehall.store.journal import Journal, marks
from stakehall.store.layout import count_lobby_shards, count_partitions
from stakehall.transport.connection import Connection


class Survey:
    def __init__(
        self, connection: Connection, records: HallRecords, *, is_archive_lost: bool = False
    ) -> None:
        self.damaged: set[str] = set()
        """The journals that have lost something."""
        self._connection = connection
        self._records = records
        self._is_archive_lost = is_archive_lost
        self._requests = RequestReader()
        self._tournaments = TournamentGatherer(records)
        self._accused: list[Damaged] = []
        """What one journal shows to be missing from another, or from its own end."""
        self._last_batch = 0

    async def run(self) -> None:
        connection, records = self._connection, self._records
        found = await marks(connection).items()
        for name in found:  # nats-server finds the messages of a stream whose description was lost
            if not await (stream := Journal(connection, name).stream).info():
                await stream.ensure()
        records.partitions = await count_partitions(connection)
        records.lobby_shards = await count_lobby_shards(connection)
        with (
            TemporaryDirectory(prefix="stakehall-repair-") as folder,
            closing(DiskIndex(Path(folder, "numbers"))) as numbers,
        ):
            await self._read(LEDGER, found.get(LEDGER), OriginsCheck(numbers, tally := Tally()), tally)
            for name in records.senders:
                await self._read(name, found.get(name), SenderCheck(name, numbers, tally := Tally()), tally)
        for name in REGISTRIES:
            await self._read(name, found.get(name), JournalCheck(name, tally := Tally()), tally)
        for damage in self._accused:
            if damage.store not in self.damaged:
                self._note_loss(damage.store, damage.what)

    async def _read(self, name: str, mark: Mark | None, check: JournalCheck, tally: Tally) -> None:
        """Requests' numbers are compared only while the ledger and their sender are both whole."""
        at = 0
        async with aclosing(self._sound_pages(name, mark)) as pages:
            async for page in pages:
                at = page.at
                try:
                    self._take(name, page)
                    if self.damaged.isdisjoint((LEDGER, name)) and not page.records_of(notes.DAMAGE_KEY):
                        check.take(page)
                except NewerFormat:
                    raise
                except Damaged as damage:
                    self._accused.append(damage)
                except Unreadable as error:
                    self._note_loss(name, f"page {page.n} cannot be read ({error})")
        try:
            if self.damaged.isdisjoint((LEDGER, name)):
                check.close()
        except Damaged as damage:
            self._accused.append(damage)
        self._accused += [Damaged(name, "its requests' numbers are not the ledger's")] * bool(
            tally.problems.count
        )
        if name not in REGISTRIES:
            self._records.at = max(self._records.at, at, mark.at if mark else 0)

    async def _sound_pages(self, name: str, mark: Mark | None) -> AsyncGenerator[Page, None]:
        """Holds a page back until the next shows that it is unchanged. Each gap is noted in its place."""
        journal, held, seq = Journal(self._connection, name), None, 0
        journal.archived = salvager = SegmentSalvager(
            journal,
            lambda what: self._records.losses.append(f"{name}: {what}"),
            is_lost=self._is_archive_lost,
        )
        await salvager.find_segments()
        end, marked = max(await journal.stream.end(), salvager.segments.end), mark.head.n if mark else 0
        async with aclosing(journal.messages(0, end)) as batches:
            async for messages in batches:
                for stored in messages:
                    seq = stored.seq
                    page = Page.parse(name, seq, stored.data)
                    if not page or (mark and seq == marked and page.head != mark.head):
                        continue
                    follows = page.prev == (held.head.hash if held else "")
                    is_changed = held and not follows and page.n == held.n + 1
                    if held and not is_changed:
                        yield held
                    if not follows:
                        first = (held.n if held else 0) + (not is_changed)
                        self._note_loss(name, _pages_lost(first, page.n - 1))
                    held = page
        if held:
            yield held
        if (last := held.n if held else 0) < marked or seq < end:
            self._note_loss(name, _pages_lost(last + 1, max(marked, end)))
        elif (
            mark
            and marked
            and not ((page := await Journal(self._connection, name).page(marked)) and page.head == mark.head)
        ):
            self._accused.append(Damaged(name, _pages_lost(marked, marked)))

    def _take(self, name: str, page: Page) -> None:
        records = self._records
        for record in page.records_of(notes.DAMAGE_KEY):
            note = notes.DamageNote.decode(record.data)
            self._accused.append(Damaged(note.store, note.what))
        if name == LEDGER:
            for subject, data in self._requests.requests_in(page):
                records.add_request(subject, data)
            for record in page.records_of(BATCH_KEY):
                self._last_batch = Batch.decode(record.data).n
                records.add_batch(self._last_batch, record.data)
        elif page.batch > self._last_batch:
            self._accused.append(Damaged(LEDGER, f"it lacks batch {page.batch}, which {name} depends on"))
        for key, _, data in page.records() if name not in (LEDGER, *REGISTRIES) else ():
            if is_lobby_journal(name):
                self._take_lobby_record(key, data)
            elif name == TOURNAMENTS:
                self._tournaments.take(key, data)
            elif key.startswith(MATCH_KEY):
                records.add_commit(key.removeprefix(MATCH_KEY), data)
            elif key.startswith((notes.OUTAGE_KEY, notes.PLAYED_KEY, notes.KICK_KEY)):
                records.add_note(share_of(name), key, data)

    def _take_lobby_record(self, key: str, data: bytes) -> None:
        records = self._records
        if key.startswith(lobby.TABLE_KEY):
            records.add_table(lobby.TableChange.decode(data), data)
        elif key == TICKETS_KEY:
            records.add_tickets(TicketChanges.decode(data).tickets)
        elif key == lobby.PLACEMENT_KEY:
            placement = lobby.Placement.decode(data)
            records.placed.pop(placement.name, None)
            records.placed |= {placement.name: placement.terms} if placement.terms else {}

    def _note_loss(self, name: str, what: str) -> None:
        records = self._records
        self.damaged.add(name)
        records.losses.append(f"{name}: {what}")
        if name == LEDGER:
            records.is_ledger_doubted, self._requests = True, RequestReader()
        elif is_lobby_journal(name):
            records.doubt_lobby(share_of(name))
        elif name == TOURNAMENTS:
            self._tournaments.doubt()
        elif is_table_journal(name):
            records.doubt_partition(share_of(name))


def _pages_lost(first: int, last: int) -> str:
    return f"page {last} was lost" if first >= last else f"pages {first} to {last} were lost"
