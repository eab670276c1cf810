"""A TCP relay on loopback, standing in for Caddy: `proxy.py PORT HOST:PORT ...`.

Each connection goes to the next gateway that will take it.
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


async def _relay(targets: deque[str], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    targets.rotate()
    for target in list(targets):
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(*target.split(":"))
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))
            break
    writer.close()


async def _serve(port: str, *targets: str) -> None:
    await asyncio.start_server(partial(_relay, deque(targets)), HOST, int(port))
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
