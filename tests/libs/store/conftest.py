import pytest

from stakehall.transport.connection import Connection


@pytest.fixture
async def connection(nats_url):
    made = Connection([nats_url], "test")
    async with made.running():
        await made.ready()
        yield made
