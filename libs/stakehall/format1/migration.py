"""The one-time migration of a store, in place. The gate records how far it has got, so it can be run again.

1. `migrating`: the old streams lose their subjects to the gate, so nothing can write to them. Whatever an
   earlier try wrote is deleted, and the copy is made and checked.
2. `clearing`: the old streams are deleted.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from stakehall.engine import Catalog
from stakehall.format1 import layout
from stakehall.format1.conversion import ADDRESSES, Completion, Converted, complete, convert
from stakehall.format1.gate import GATE, UNMIGRATED, Stage, read_stage, refuse_unless, set_stage
from stakehall.format1.reader import Format1Reader
from stakehall.format1.registries import registries_in
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.lock import StoreLock
from stakehall.rebuild.records import HallRecords, scratch_records
from stakehall.store.layout import chat, journal_streams
from stakehall.store.management import empty_stream, prepare_for_copying, reconfigure_stream
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection


async def migrate(
    connection: Connection,
    catalog: Catalog,
    try_out: Callable[[], Awaitable[None]],
    salvage: Completion | None = None,
) -> Converted | None:
    """None if there was nothing to copy. `try_out` loads the copy as the services will.

    If the copy fails, the store is handed back as release 1.0.0 left it.
    """
    await prepare_for_copying(connection)
    async with StoreLock(connection).held() as lock:
        stage, converted = await read_stage(connection), None
        refuse_unless(stage, *UNMIGRATED, Stage.READY)
        if stage is Stage.READY:
            return None
        if stage is Stage.FORMAT_1:
            await _refuse_two_halls(connection)
        if stage is not Stage.CLEARING:
            try:
                converted = await _copy(lock, catalog, try_out, salvage)
            except Exception:
                with suppress(Unavailable):
                    await _hand_back(lock)
                raise
            await lock.confirm()
            await set_stage(connection, Stage.CLEARING)
        await lock.delete_streams(await _old_streams(connection))
        await empty_stream(connection, GATE)
        await set_stage(connection, Stage.READY)
        return converted


async def is_sound(connection: Connection) -> bool:
    """Whether a store of format 1 can be migrated with nothing lost. It is only read."""
    with scratch_records() as records, suppress(Damaged):
        reader = await _read(connection, records)
        registries_in(reader, {})
        await complete(await NewLedger.of_sound_batches(records))
        return True
    return False


async def _copy(
    lock: StoreLock, catalog: Catalog, try_out: Callable[[], Awaitable[None]], salvage: Completion | None
) -> Converted:
    connection = lock.connection
    leases = await Stream(connection, layout.LEASES, "").info()
    await set_stage(connection, Stage.MIGRATING, shuts_out=False)
    for name in await _old_streams(connection):
        await reconfigure_stream(connection, name, subjects=[f"stakehall.format1.{name}"])
    await set_stage(connection, Stage.MIGRATING)
    await lock.delete_streams(await _new_streams(connection))
    ends = await _ends(connection)
    with scratch_records() as records:
        if leases and leases.state.messages:  # they last seconds, so the old hall has only just stopped
            records.at = time.time_ns() // 1_000_000
        reader = await _read(connection, records)
        await lock.confirm()
        converted = await convert(connection, reader, catalog, salvage=salvage)
    await try_out()
    if await _ends(connection) != ends:  # a cluster can store a write some time after it has taken it
        raise Unavailable("release 1.0.0 wrote to the store meanwhile; stop its services, and migrate again")
    return converted


async def _ends(connection: Connection) -> dict[str, int]:
    return {
        name: await Stream(connection, name, "").end() for name in await layout.lasting_streams(connection)
    }


async def _read(connection: Connection, records: HallRecords) -> Format1Reader:
    reader = Format1Reader(records)
    for name, end in (await _ends(connection)).items():
        async with aclosing(layout.read_stream(connection, name, end)) as batches:
            async for messages in batches:
                for stored in messages:
                    reader.take(name, stored)
        reader.note_end(name, end)
    return reader


async def _hand_back(lock: StoreLock) -> None:
    connection = lock.connection
    await lock.delete_streams(await _new_streams(connection))
    await set_stage(connection, Stage.MIGRATING, shuts_out=False)
    for name in await _old_streams(connection):
        await reconfigure_stream(connection, name, subjects=[layout.subjects_of(name)])
    await reconfigure_stream(connection, GATE, max_msg_size=-1, metadata={})


async def _refuse_two_halls(connection: Connection) -> None:
    for name in await journal_streams(connection):
        if name.startswith("JOURNAL_") and await Stream(connection, name, "").end():
            raise Refusal(
                "forbidden", f"the store holds two halls: one of release 1.0.0, and a later one in {name}"
            )


async def _old_streams(connection: Connection) -> list[str]:
    return [name for name in await layout.streams_present(connection) if name != GATE]


async def _new_streams(connection: Connection) -> list[str]:
    return [*await journal_streams(connection), chat(connection).name, f"KV_{ADDRESSES}"]
