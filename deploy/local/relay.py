"""A TCP relay, standing in for the proxy and the network: `relay.py PORT=TARGET,TARGET ...`, all on loopback.

Each connection goes to the next target that will take it. Killing the relay cuts them all.
"""

import asyncio
import sys
from collections import deque
from contextlib import suppress
from functools import partial

HOST = "127.0.0.1"


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
    writer.close()


async def _relay(targets: deque[int], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    targets.rotate()
    for port in list(targets):
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(HOST, port)
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))
            break
    writer.close()


async def _serve(routes: list[str]) -> None:
    for route in routes:
        port, _, targets = route.partition("=")
        await asyncio.start_server(partial(_relay, deque(map(int, targets.split(",")))), HOST, int(port))
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(_serve(sys.argv[1:]))
