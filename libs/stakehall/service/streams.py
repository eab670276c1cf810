"""Makes the streams of the services whose NATS users may not make their own."""

import asyncio

from stakehall.messages.base import Versioned
from stakehall.messages.records.pages import LEDGER, LOBBY, TOURNAMENTS, lobby_journal, table_journal
from stakehall.messages.records.registry import ACCOUNTS, REGISTRIES
from stakehall.service.context import Context
from stakehall.store import layout
from stakehall.store.archive.listing import segments_stream
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection
from stakehall.store.registry import RegistryReader


async def keep_streams(context: Context) -> None:
    connection = context.connection
    streams = [layout.chat(connection), SavedProjection(connection, ACCOUNTS).stream]
    for name in (LEDGER, LOBBY, TOURNAMENTS):
        streams += [Journal(connection, name).stream, SavedProjection(connection, name).stream]
    later_shards = map(lobby_journal, range(1, context.settings.lobby_shards))
    streams += [Journal(connection, name).stream for name in later_shards]
    streams += [stream for name in REGISTRIES for stream in RegistryReader(connection, name).streams]
    streams += [layout.gateway_bucket(connection, name, Versioned).stream for name in layout.GATEWAY_BUCKETS]
    if context.settings.archive_url:  # for the archiver
        streams += [segments_stream(connection), SavedProjection(connection, table_journal(0)).stream]
    await asyncio.gather(*(stream.ensure() for stream in streams))
