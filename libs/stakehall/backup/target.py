"""The store that a backup is restored into. It gets all of the backup or none."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

from stakehall.format1.gate import GATE, Stage, read_stage, refuse_unless, set_stage
from stakehall.format1.layout import subjects_of
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store import layout
from stakehall.store.management import delete_stream
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

_REMEDY = "restore into a new folder or an empty NATS"


@asynccontextmanager
async def restoring(connection: Connection, names: Collection[str] = ()) -> AsyncIterator[None]:
    """Keeps services off an empty store while the block fills it, and empties it again unless that ends well.

    `names` are the streams that the block makes, besides those of every hall. If this process is killed, the
    gate goes on saying that a restore has not finished, and the next restore clears the remains away.
    """
    stage = await read_stage(connection)
    remains = await _hall_streams(connection, names)
    for name in sorted(await layout.stream_subjects(connection)):
        if stage is Stage.RESTORING and name in (GATE, *remains):
            continue
        if (info := await Stream(connection, name, "").info()) and info.state.messages:
            raise Refusal("forbidden", f"a hall is running there, or has left data (in {name}); {_REMEDY}")
    refuse_unless(stage, Stage.EMPTY, Stage.FORMAT_1, Stage.READY, Stage.RESTORING)
    await set_stage(connection, Stage.RESTORING, shuts_out=False)
    await _delete(connection, remains)
    await set_stage(connection, Stage.RESTORING)
    try:
        yield
    except BaseException:
        with suppress(Unavailable):
            await _delete(connection, [*await _hall_streams(connection, names), GATE])
        raise
    await set_stage(connection, Stage.READY)


async def _hall_streams(connection: Connection, others: Collection[str]) -> list[str]:
    """Those present, but for the gate."""
    known = {*others, layout.chat(connection).name, *(f"KV_{bucket}" for bucket in layout.GATEWAY_BUCKETS)}
    return [
        name
        for name in await layout.stream_subjects(connection)
        if name != GATE
        and (name in known or name.startswith(layout.JOURNAL_STREAM_STARTS) or subjects_of(name))
    ]


async def _delete(connection: Connection, names: list[str]) -> None:
    for name in names:
        await delete_stream(connection, name)
