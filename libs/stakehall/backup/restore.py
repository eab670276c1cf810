"""Putting a backup into an empty store."""

import asyncio
from itertools import islice
from typing import BinaryIO

import orjson

from stakehall.backup.file import BackupReader, Header, Saved
from stakehall.backup.take import Contents
from stakehall.messages.base import Unreadable
from stakehall.service.context import now_ms
from stakehall.store.refill import GATE, refilling
from stakehall.transport.connection import Connection

_AT_ONCE = 128


async def check_backup(file: BinaryIO) -> None:
    """Reads all of it. Raises Unreadable."""
    reader = BackupReader(file)
    for count, _ in enumerate(reader):
        if not count % _AT_ONCE:
            await asyncio.sleep(0)  # lets Ctrl-C in
    if GATE not in reader.header.streams:
        raise Unreadable("it holds no hall; restore from another copy")


async def restore_backup(connection: Connection, file: BinaryIO) -> Contents:
    """Call `check_backup` first: damage that is only found here costs the writing and its undoing."""
    reader, now = BackupReader(file), now_ms()
    header = reader.header
    messages = (each for each in reader if not _has_expired(each, header, now))
    async with refilling(connection, {name: dict(shape) for name, shape in header.streams.items()}) as refill:
        while some := list(islice(messages, _AT_ONCE)):
            await refill.append(some)
    return Contents(header.at, header.batch, {name: refill.counts[name] for name in header.streams})


def _has_expired(saved: Saved, header: Header, now: int) -> bool:
    """The store counts age from the restore, so an old backup would bring back what was forgotten."""
    if not (keep_ms := header.streams[saved.stream].max_age // 10**6):
        return False
    try:
        return bool(orjson.loads(saved.data)["at"] + keep_ms <= now)
    except (ValueError, LookupError, TypeError):
        return header.at + keep_ms <= now
