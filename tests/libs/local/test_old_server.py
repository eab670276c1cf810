"""A hall does no work on a nats-server that is too old. A relay makes the real one say that it is."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from stakehall.transport.connection import Connection
from tests.support.hall import eventually, stakehall


@asynccontextmanager
async def posing_as(version, url):
    real = urlsplit(url)
    relay = SimpleNamespace(version=version, sent=b"", writers=[])

    async def copy(reader, writer, is_from_client):
        with suppress(OSError):
            while data := await reader.read(2**16):
                relay.sent += data * is_from_client
                writer.write(re.sub(rb'"version":"2[^"]*"', b'"version":"%b"' % relay.version.encode(), data))
        writer.close()

    async def serve(reader, writer):
        relay.writers.append(writer)
        far_reader, far_writer = await asyncio.open_connection(real.hostname, real.port)
        await asyncio.gather(copy(reader, far_writer, True), copy(far_reader, writer, False))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        relay.url = url.replace(f":{real.port}", f":{server.sockets[0].getsockname()[1]}")
        yield relay


@pytest.mark.parametrize("command", [["up"], ["serve", "table"]])
async def test_a_command_says_what_to_install_and_sends_nothing(nats_url, tmp_path, command):
    async with posing_as("2.10.27", nats_url) as relay:
        flags = "--nats", relay.url, "--port", 0, "--data", tmp_path / "data"
        done = await asyncio.to_thread(stakehall, *command, *flags)

    assert done.returncode == 1
    assert re.search(r"nats-server 2\.10\.27 .*install nats-server 2\.15 or later\n$", done.stderr)
    assert b"CONNECT" in relay.sent
    assert b"PUB " not in relay.sent


async def test_a_running_service_waits_out_a_server_that_comes_back_too_old(nats_url):
    async with posing_as("2.15.0", nats_url) as relay:
        connection, connects = Connection([relay.url], "table"), []
        async with connection.running():
            await connection.ready()
            connection.on_connect.append(lambda: connects.append(relay.version))
            relay.version = "2.14.9"
            relay.writers[0].close()
            await eventually(lambda: len(relay.writers) > 3)
            assert not connection.connected
            relay.version = "2.16.0"
            await connection.ready()

    assert connects == ["2.16.0"]


def test_a_bare_host_is_refused():
    done = stakehall("serve", "table", "--nats", "localhost")
    assert (done.returncode, "write one like nats://127.0.0.1:4222" in done.stderr) == (2, True)
