"""A reverse proxy that serves a hall under a path, and strips that path from each request."""

import asyncio
import re
from contextlib import asynccontextmanager, closing, suppress

_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


@asynccontextmanager
async def stripping_proxy(listener, prefix, port):
    """Passes one request a connection to loopback's `port`. Anything outside `prefix` gets 404."""
    under_prefix = re.compile(rb"^(\w+) %b(?:/|(?=[ ?]))" % re.escape(prefix.encode()))

    async def pass_on(reader, writer):
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError):
            head, is_ours = under_prefix.subn(rb"\1 /", await reader.readuntil(b"\r\n\r\n"))
            if not is_ours:
                writer.write(_NOT_FOUND)
                return
            hall_reader, hall_writer = await asyncio.open_connection("127.0.0.1", port)
            hall_writer.write(head.replace(b"Connection: keep-alive", b"Connection: close"))
            await asyncio.gather(_copy(reader, hall_writer), _copy(hall_reader, writer))

    with closing(await asyncio.start_server(pass_on, sock=listener.dup())):
        yield


async def _copy(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65_536):
            writer.write(data)
