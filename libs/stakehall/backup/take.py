"""Taking a backup of a hall that may be in use."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Tally
from stakehall.audit.journals.checks import JournalCheck, OriginsCheck, SenderCheck
from stakehall.audit.journals.cut import JournalPositions
from stakehall.audit.journals.source import PATIENCE_S, NatsJournals
from stakehall.backup.file import (
    BackupWriter,
    Contents,
    Header,
    Shape,
    journal_label,
    registry_label,
    writing,
)
from stakehall.backup.old import take_old_backup
from stakehall.format1.gate import GATE, Stage, read_stage, refuse_unless
from stakehall.messages.base import Unreadable
from stakehall.messages.names import MIN_PARTITIONS
from stakehall.messages.records.pages import LEDGER, LOBBY, table_journal
from stakehall.messages.records.registry import REGISTRIES
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import now_ms
from stakehall.store.journal import SUBJECT_PREFIX
from stakehall.store.layout import JOURNAL_STREAM_STARTS
from stakehall.store.streams import Stored, Stream, patiently

_FIRST_JOURNALS = {LEDGER, LOBBY, *REGISTRIES, *map(table_journal, range(MIN_PARTITIONS))}
"""Those that a hall's first start makes."""
_MAX_PASSES = 1000


async def take_backup(store: NatsJournals, file: BinaryIO, secrets: dict[str, str] | None = None) -> Contents:
    """`store` is open. Raises a Refusal if it holds no whole hall, and Unreadable if it is damaged."""
    if (stage := await patiently(partial(read_stage, store.connection), PATIENCE_S)) is Stage.FORMAT_1:
        return await take_old_backup(store, file)
    refuse_unless(stage, Stage.READY)
    existing = set(await store.journals())
    positions = await JournalPositions.take(store)
    if any(map(positions.is_empty, _FIRST_JOURNALS - existing)) or all(
        map(positions.is_empty, _FIRST_JOURNALS)
    ):
        raise Refusal(
            "not_found", "the hall there has not finished its first start, or has stored nothing yet"
        )
    header = Header(
        at=now_ms(),
        batch=positions.batch,
        journals={name: positions.marks.get(name) for name in positions.extents if name not in REGISTRIES},
        registries=REGISTRIES,
        streams=await _other_streams(store),
        secrets=secrets or None,
    )
    with writing(file, header) as writer:
        await _copy_journals(store, positions, writer)
        # Read later than the journals, they hold an account for every player in those.
        for name in header.registries:
            for key, entry in (await store.entries(name)).items():
                writer.add(registry_label(name), "entry", b"%b\n%b" % (key.encode(), entry.encode()))
        for name, shape in header.streams.items():
            await _copy_stream(Stream(store.connection, name, ""), shape, writer)
    return Contents(header.at, header.batch, writer.counts)


async def _copy_journals(store: NatsJournals, positions: JournalPositions, writer: BackupWriter) -> None:
    """They are checked as an audit checks them, so that no backup holds damage."""
    tally = Tally()
    with TemporaryDirectory(prefix="stakehall-backup-") as folder:
        scratch = DiskIndex(Path(folder, "scratch.db"))
        with closing(scratch):
            await _copy_journal(store, positions, OriginsCheck(scratch, tally), writer)
            for name in sorted({*positions.extents, *scratch.senders()} - {LEDGER}):
                await _copy_journal(store, positions, SenderCheck(name, scratch, tally), writer)
    if tally.problems.listed:
        raise Unreadable(str(tally.problems.listed[0]))


async def _copy_journal(
    store: NatsJournals, positions: JournalPositions, check: JournalCheck, writer: BackupWriter
) -> None:
    """An empty message takes each stray's place, since a page's number is its sequence number."""
    name, seq = check.journal, 0
    async with aclosing(check.pages(positions, store)) as batches:
        async for pages in batches:
            for page in () if name in REGISTRIES else pages:
                for _ in range(seq + 1, page.n):
                    writer.add(journal_label(name), SUBJECT_PREFIX + name, b"")
                writer.add(journal_label(name), SUBJECT_PREFIX + name, page.data)
                seq = page.n


async def _other_streams(store: NatsJournals) -> dict[str, Shape]:
    """Asked of the store, so that none can be forgotten. What it keeps in memory is made again by a start."""
    shapes = {}
    for name in sorted(await store.streams()):
        if name != GATE and not name.startswith(JOURNAL_STREAM_STARTS):
            info = await patiently(Stream(store.connection, name, "").info, PATIENCE_S)
            if info and (config := info.config.as_dict())["storage"] != "memory":
                shapes[name] = Shape.model_validate(config)
    return shapes


async def _copy_stream(stream: Stream, shape: Shape, writer: BackupWriter) -> None:
    """A misdirected reply may be stored under a subject that is not the stream's, and is left out."""
    starts = tuple(subject.partition("*")[0].removesuffix(">") for subject in shape.subjects)
    overwrites = shape.max_msgs_per_subject > 0
    async with aclosing(_latest(stream) if overwrites else stream.read(patience_s=PATIENCE_S)) as batches:
        async for messages in batches:
            for stored in messages:
                if stored.subject.startswith(starts):
                    writer.add(stream.name, stored.subject, stored.data)


async def _latest(stream: Stream) -> AsyncGenerator[list[Stored], None]:
    """A value that is replaced before it is read moves to the end. So read on until a pass misses none."""
    after = 0
    for _ in range(_MAX_PASSES):
        until = await patiently(stream.end, PATIENCE_S)
        missed = until - after
        async with aclosing(stream.read(after, until, patience_s=PATIENCE_S)) as batches:
            async for messages in batches:
                missed -= len(messages)
                yield messages
        if not missed:
            return
        after = until
    raise Unavailable(f"{stream.name} changes faster than it can be read; try again at a quieter time")
