"""Makes the streams of the services whose NATS users may not make their own."""

import asyncio

from stakehall.messages.records.pages import LEDGER, LOBBY
from stakehall.service.context import Context
from stakehall.store import layout
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection


async def keep_streams(context: Context) -> None:
    connection = context.connection
    streams = [layout.chat(connection)]
    for name in (LEDGER, LOBBY):
        streams += [Journal(connection, name).stream, SavedProjection(connection, name).stream]
    await asyncio.gather(*(stream.ensure() for stream in streams))
