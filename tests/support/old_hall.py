"""The hall that release 1.0.0 filled. tests/libs/format1/make_store.py says what is in it."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from stakehall.local import DataFolder, own_server
from stakehall.transport.connection import Connection
from tests.support.nats import nats_program
from tests.support.rigging import set_clock

PACKED = Path(__file__).parents[1] / "libs/format1/store.tar.xz"
PASSWORD = "a password"


class OldHall:
    def __init__(self, folder, monkeypatch, stopped_for_s=30):
        """Unpacks it, and sets the clock to so long after it was stopped."""
        shutil.unpack_archive(PACKED, folder)
        self.folder, self.data = folder, folder / "data"
        self.facts = json.loads((folder / "facts.json").read_text())
        set_clock(monkeypatch, self.facts["stopped_at"] + 1000 * stopped_for_s)

    def players(self, hall):
        """Clients with the tokens that the old release gave, by name."""
        return {name: hall.client(token) for name, token in self.facts["tokens"].items()}


@asynccontextmanager
async def store_in(data):
    """Runs a data folder's server. Gives its URL and a connection."""
    async with own_server(DataFolder(data), nats_program()) as server:
        connection = Connection([server.url], "hall")
        async with connection.running():
            await connection.ready()
            yield server.url, connection
