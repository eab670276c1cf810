"""Migrating a store, for `migrate`, `up` and `restore`, and what a repair shares with that."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from functools import partial
from random import Random

from stakehall.audit.journals.source import CONNECT_WAIT_S
from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.format1.conversion import Converted
from stakehall.format1.migration import migrate
from stakehall.local import DataFolder, LocalError, find_nats_server, own_server
from stakehall.store.journal import Journal
from stakehall.store.layout import count_lobby_shards, count_partitions
from stakehall.store.projections import SavedProjection
from stakehall.transport.connection import Connection
from stakehall_cli import hosting
from stakehall_cli.source import Source
from stakehall_matchmaking.core import MatchmakingCore
from stakehall_matchmaking.tournaments.core import TournamentsCore
from stakehall_table.partition import Partition
from stakehall_wallet.core import WalletCore


@asynccontextmanager
async def owned_store(source: Source) -> AsyncIterator[Connection]:
    """A connection that may change anything. A data folder is held meanwhile, so no hall runs on it."""
    async with AsyncExitStack() as stack:
        if not (urls := source.urls):
            if not (folder := DataFolder(source.settings.data_folder)).has_data:
                raise LocalError(
                    f"{folder.path} holds no hall data; give --data the folder that `stakehall up` prints"
                )
            program = await asyncio.to_thread(find_nats_server, source.settings.nats_server)
            urls = ((await stack.enter_async_context(own_server(folder, program, every_block=True))).url,)
        connection = hosting.connect(source.settings, "hall", urls)
        await stack.enter_async_context(connection.running())
        await connection.ready(CONNECT_WAIT_S)
        yield connection


async def migrate_store(connection: Connection, hall: Configuration) -> Converted | None:
    return await migrate(connection, hall.catalog, partial(save_projections, connection, hall))


async def core_makers(connection: Connection, hall: Configuration) -> list[Callable[[], Core]]:
    """One for each core that has a journal."""
    singles = [partial(kind, hall, Random()) for kind in (WalletCore, TournamentsCore)]
    shares = {
        MatchmakingCore: await count_lobby_shards(connection),
        Partition: await count_partitions(connection),
    }
    return [*singles, *(partial(kind, hall, Random(), n) for kind in shares for n in range(shares[kind]))]


async def save_projections(connection: Connection, hall: Configuration) -> None:
    """Loads each journal as its service will, and saves the state, so that the next start is quick."""
    for make_core in await core_makers(connection, hall):
        core = make_core()
        assert core.journal
        journal = Journal(connection, core.journal)
        async with aclosing(journal.read_on()) as batches:
            async for pages in batches:
                for page in pages:
                    core.replay(page)
                    await asyncio.sleep(0)
        if journal.chain.head.n:
            await SavedProjection(connection, core.journal).save(journal.chain.head, core.save())
