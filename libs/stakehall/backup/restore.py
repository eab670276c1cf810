"""Putting a backup into an empty store."""

import asyncio
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import BinaryIO

import orjson

from stakehall.backup.file import BackupReader, Contents, Header, Saved, Shape, journal_label, registry_label
from stakehall.backup.target import restoring
from stakehall.local import DataFolder
from stakehall.local.hall_secrets import put_secrets
from stakehall.messages.base import Unreadable
from stakehall.messages.records.notes import OUTAGE_KEY, Outage
from stakehall.messages.records.pages import LEDGER, Mark, PageRecord, is_table_journal
from stakehall.service.context import now_ms
from stakehall.store.archive.overflow import Overflow
from stakehall.store.journal import Journal
from stakehall.store.refill import StreamFiller
from stakehall.store.registry import decode_entry, for_a_restored_hall, write_entries
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

_BETWEEN_PAUSES = 128


async def check_backup(file: BinaryIO) -> None:
    """Reads all of it. Raises Unreadable."""
    reader, count = BackupReader(file), 0
    for count, _ in enumerate(reader, 1):
        if not count % _BETWEEN_PAUSES:
            await asyncio.sleep(0)  # lets Ctrl-C in
    if not count or (reader.header.v > 1 and LEDGER not in reader.header.journals):
        raise Unreadable("it holds no hall; restore from another copy")


async def restore_backup(
    connection: Connection, file: BinaryIO, folder: DataFolder | None = None, overflow: Overflow | None = None
) -> Contents:
    """Call `check_backup` first: damage that is only found here costs the writing and its undoing.

    A backup in format 1 needs `restore_old_backup` instead. `folder` gets the hall's secrets.
    """
    reader = BackupReader(file)
    header, counts = reader.header, dict.fromkeys(reader.header.labels, 0)
    async with restoring(connection, header.streams):
        unwritten = set(counts)
        for label, messages in groupby(reader, attrgetter("stream")):
            if label not in unwritten:
                raise Unreadable("its messages are out of order; restore from another copy")
            unwritten.remove(label)
            counts[label] = await _restore_part(connection, header, label, messages, overflow)
        for label in sorted(unwritten):
            await _restore_part(connection, header, label, (), None)
        if folder:
            put_secrets(folder, header.secrets or {})
    return Contents(header.at, header.batch, counts)


async def _restore_part(
    connection: Connection, header: Header, label: str, messages: Iterable[Saved], overflow: Overflow | None
) -> int:
    """Returns how many of the messages were kept."""
    for name, mark in header.journals.items():
        if label == journal_label(name):
            return await _restore_journal(Journal(connection, name), mark, messages, overflow)
    for name in header.registries:
        if label == registry_label(name):
            return await _restore_registry(connection, name, messages)
    shape, now = header.streams[label], now_ms()
    fresh = (saved for saved in messages if not _has_expired(saved, shape, header.at, now))
    return await _restore_stream(shape.stream(connection, label), fresh)


async def _restore_journal(
    journal: Journal, mark: Mark | None, messages: Iterable[Saved], overflow: Overflow | None
) -> int:
    """A partition is told of the restore, and takes it for an outage that began when it last served."""
    await journal.ensure()
    filler, chain = StreamFiller(journal.stream), journal.chain
    for saved in messages:
        await filler.add(journal.stream.subjects, saved.data)
        chain.take(filler.count, saved.data)
        if overflow:
            await overflow.note_added(journal, len(saved.data), filler.flush)
    await filler.flush()
    served_until = chain.served_until(mark)
    if chain.head.n and is_table_journal(journal.name):
        note = PageRecord(OUTAGE_KEY, 0, Outage(lost_ms=0, restored=True).encode())
        await journal.append(served_until, [note.encode()])
    await journal.mark(served_until)
    return filler.count


async def _restore_registry(connection: Connection, name: str, messages: Iterable[Saved]) -> int:
    parts = (saved.data.rpartition(b"\n") for saved in messages)
    entries = for_a_restored_hall({key.decode(): decode_entry(key.decode(), data) for key, _, data in parts})
    await write_entries(connection, name, entries)
    return len(entries)


async def _restore_stream(stream: Stream, messages: Iterable[Saved]) -> int:
    await stream.ensure()
    filler = StreamFiller(stream)
    for saved in messages:
        await filler.add(saved.subject, saved.data)
    await filler.flush()
    return filler.count


def _has_expired(saved: Saved, shape: Shape, saved_at: int, now: int) -> bool:
    """The store counts age from the restore, so an old backup would bring back what was forgotten."""
    if not (keep_ms := shape.max_age // 10**6):
        return False
    try:
        return bool(orjson.loads(saved.data)["at"] + keep_ms <= now)
    except (ValueError, LookupError, TypeError):
        return saved_at + keep_ms <= now
