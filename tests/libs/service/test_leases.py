import asyncio

import pytest

from stakehall.service.leases import Leases
from stakehall.store.buckets import Bucket
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection
from tests.support.hall import eventually


async def test_a_lease_is_given_up_even_if_a_renewal_lands_meanwhile(nats_url, monkeypatch):
    """On three nodes a read can overtake a write that is still being replicated."""
    read, overtaken = Bucket.entry, []

    async def read_ahead_of_a_renewal(bucket, key):
        holder, revision = await read(bucket, key)
        if not overtaken:
            overtaken.append(await bucket.put(key, holder, revision))
        return holder, revision

    connection = Connection([nats_url], "test")
    async with connection.running():
        leases = Leases(
            connection,
            Bus(connection),
            "test",
            lambda _: asyncio.Future(),
            pytest.fail,
            shares=1,
            lease_ms=600_000,
        )
        running = asyncio.create_task(leases.run())
        await eventually(lambda: leases.held)
        monkeypatch.setattr(Bucket, "entry", read_ahead_of_a_renewal)
        monkeypatch.setattr("stakehall.service.leases._LET_GO_S", 60)

        running.cancel()
        await asyncio.wait([running])

        assert overtaken
        assert await leases._bucket.get("test.0") is None
