"""Backups in format 1: restoring one, which migrates it, and taking one of an unmigrated store."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import BinaryIO

from stakehall.audit.journals.source import NatsJournals
from stakehall.backup.file import BackupReader, Contents, Header, Shape, writing
from stakehall.backup.target import restoring
from stakehall.core.configuration import Configuration
from stakehall.format1 import layout
from stakehall.format1.conversion import convert
from stakehall.format1.evidence import Format1Evidence
from stakehall.format1.reader import Format1Reader
from stakehall.messages.refusals import Refusal
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.records import scratch_records, unhurried
from stakehall.repair.salvage import Salvage
from stakehall.service.context import now_ms
from stakehall.store.streams import Stored, Stream
from stakehall.transport.connection import Connection


async def restore_old_backup(
    connection: Connection, file: BinaryIO, hall: Configuration, try_out: Callable[[], Awaitable[None]]
) -> tuple[Contents, list[str]]:
    """Release 1.0.0 backed up a damaged store as it was. The list says what had to be repaired."""
    backup, counts = BackupReader(file), Counter[str]()
    repairs: list[str] = []

    async def salvage(ledger: NewLedger) -> None:
        repairs.extend(await Salvage(ledger, hall, now_ms()).run())

    async with restoring(connection):
        with scratch_records() as records:
            reader = Format1Reader(records)
            async for stream, subject, data in unhurried(backup):
                counts[stream] += 1
                if layout.subjects_of(stream):
                    reader.take(stream, layout.as_read(stream, Stored(counts[stream], subject, data)))
            await convert(connection, reader, hall.catalog, restored=True, salvage=salvage)
        await try_out()
    header = backup.header
    return Contents(header.at, header.batch, {name: counts[name] for name in header.streams}), repairs


async def take_old_backup(store: NatsJournals, file: BinaryIO) -> Contents:
    """Of a hall that is stopped. Release 1.0.0 can restore it too."""
    connection = store.connection
    before = await _streams(connection)
    evidence = await Format1Evidence(store).take_positions()
    shapes = {name: shape for name, (shape, _) in before.items()}
    header = Header(v=1, at=now_ms(), batch=evidence.batch, streams=shapes)
    with writing(file, header) as writer:
        for name, (_, end) in before.items():
            async with aclosing(layout.read_stream(connection, name, end)) as batches:
                async for messages in batches:
                    for stored in messages:
                        writer.add(name, stored.subject, stored.data)
        if await _streams(connection) != before:
            raise Refusal(
                "forbidden",
                "release 1.0.0 is writing to that store; stop it, or use its own `stakehall backup`",
            )
    return Contents(header.at, header.batch, writer.counts)


async def _streams(connection: Connection) -> dict[str, tuple[Shape, int]]:
    """Each with its last sequence number."""
    infos = {
        name: await Stream(connection, name, "").info() for name in await layout.lasting_streams(connection)
    }
    return {
        name: (Shape.model_validate(info.config.as_dict()), info.state.last_seq)
        for name, info in infos.items()
        if info
    }
