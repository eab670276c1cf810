"""A nats-server as `stakehall up` runs it, with no hall on it."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from stakehall.local import DataFolder, find_nats_server, own_server
from stakehall.settings import load_settings
from stakehall.transport.connection import Connection


@asynccontextmanager
async def bare_store() -> AsyncIterator[tuple[Connection, str, str]]:
    """A link to it, its URL and its folder."""
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as folder:
        program = find_nats_server(load_settings({"data": folder}).nats_server)
        async with own_server(DataFolder(folder), program) as server:
            connection = Connection([server.url], "hall")
            async with connection.running():
                await connection.ready()
                yield connection, server.url, folder
