"""A connection comes back however its loss falls among its sends."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from stakehall.transport.connection import Connection
from stakehall.transport.waiting import alongside


async def test_a_connection_that_is_cut_while_it_sends_comes_back(nats_url):
    real, writers = urlsplit(nats_url), []

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        writers.append(writer)
        far_reader, far_writer = await asyncio.open_connection(real.hostname, real.port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async def keep_posting():
        while True:
            connection.post("anything", b"line")
            await asyncio.sleep(0)

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        url = nats_url.replace(f":{real.port}", f":{server.sockets[0].getsockname()[1]}")
        connection, connected = Connection([url], "test"), asyncio.Semaphore(0)
        connection.on_connect.append(connected.release)
        async with connection.running(), alongside(keep_posting()), asyncio.timeout(30):
            clients = set()
            for turns in range(6):
                await connected.acquire()
                clients.add(connection.client)
                for _ in range(turns):
                    await asyncio.sleep(0)
                writers[-1].write_eof()
            await connected.acquire()
            assert clients == {connection.client}  # closing one in mid-reconnection can hang
