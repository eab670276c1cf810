"""Taking a backup of a hall that may be in use."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import BinaryIO

from stakehall.audit.cut import MATCHES, STAKES
from stakehall.backup.file import BackupWriter, Header, Shape, writing
from stakehall.backup.moment import BackupPoint, Batches
from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import Refusal
from stakehall.service.context import now_ms
from stakehall.store import layout
from stakehall.store.refill import GATE, LEASES
from stakehall.store.streams import Stream, unfinished
from stakehall.transport.connection import Connection

ACCOUNTS = "KV_ACCOUNTS"
_PROJECTIONS = "OBJ_"


@dataclass(frozen=True)
class Contents:
    at: int
    batch: int
    messages: dict[str, int]
    """How many, by stream."""


async def take_backup(connection: Connection, file: BinaryIO) -> Contents:
    moment = await BackupPoint.take(connection)
    header = Header(at=now_ms(), batch=moment.cut.batch, streams=await _shapes(connection))
    stakes_end = 0
    with writing(file, header) as writer:
        # Logins, then the end of STAKES, then accounts: every login has its grant, and each has its account.
        for name in sorted(header.streams, key=lambda name: (name == ACCOUNTS, not name.startswith(MATCHES))):
            if name == ACCOUNTS:
                stakes_end = await layout.stakes(connection).end()
            shape = header.streams[name]
            stream = Stream(connection, name, shape.subjects[0] if len(shape.subjects) == 1 else ">")
            await _copy(moment.read(stream, overwrites=shape.max_msgs_per_subject > 0), name, writer)
        if writer.counts.get(STAKES, 0) != moment.cut.ends.get(STAKES, 0):
            raise Unreadable("STAKES has lost requests that the ledger counts; `stakehall audit` says more")
        await _copy(moment.late_grants(stakes_end), STAKES, writer)
    return Contents(header.at, header.batch, writer.counts)


async def _shapes(connection: Connection) -> dict[str, Shape]:
    """Asked of the store, so that no stream can be forgotten."""
    infos = {
        name: await Stream(connection, name, "").info() for name in await layout.stream_names(connection)
    }
    if GATE not in infos or unfinished(infos[GATE]):
        raise Refusal(
            "not_found", "no hall has run there, or its restore did not finish; name another source"
        )
    return {
        name: Shape.model_validate(info["config"])
        for name, info in infos.items()
        if info and name != LEASES and not name.startswith(_PROJECTIONS)
    }


async def _copy(batches: Batches, name: str, writer: BackupWriter) -> None:
    async with aclosing(batches):
        async for messages in batches:
            if messages:
                writer.add(name, messages)
