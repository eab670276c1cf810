"""A task that talks to the store can be stopped at any moment, with one cancellation."""

import asyncio

from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import stop_task


async def test_a_cancellation_that_comes_with_an_answer_is_not_lost(nats_url):
    connection = Connection([nats_url], "test")
    stream = Stream(connection, "NOTES", "notes")

    async def keep_asking():
        while True:
            await stream.end()

    async with connection.running():
        await stream.ensure()
        for turns in range(300):
            asking = asyncio.create_task(keep_asking())
            for _ in range(turns):
                await asyncio.sleep(0)
            asking.cancel()
            await asyncio.wait([asking], timeout=5)
            has_stopped = asking.cancelled()
            await stop_task(asking)
            assert has_stopped, turns
