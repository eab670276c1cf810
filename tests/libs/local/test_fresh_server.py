"""The server that the other tests are given."""

import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor

import nats
import pytest

from tests.support.nats import engine_answers, nats_server


async def test_each_server_starts_empty_with_jetstream(tmp_path):
    for _ in range(2):
        with nats_server(tmp_path) as url:
            async with await nats.connect(url) as client:
                assert await client.jetstream().streams_info() == []
                await client.jetstream().add_stream(name="notes", subjects=["note"])


@pytest.mark.parametrize(
    ("answer", "found"), [(b"HTTP/1.0 200 OK\r\n\r\n", True), (b"HTTP/1.0 503 \r\n", False)]
)
def test_docker_is_used_only_if_its_engine_answers(answer, found):
    # Not under tmp_path: a socket's path is limited to about a hundred bytes.
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX) as engine:
        assert not engine_answers(f"unix://{short}/engine")
        engine.bind(f"{short}/engine")
        engine.listen()
        with ThreadPoolExecutor(1) as pool:
            probe = pool.submit(engine_answers, f"unix://{short}/engine")
            with engine.accept()[0] as caller:
                assert caller.recv(64).startswith(b"GET /_ping ")
                caller.sendall(answer)
            assert probe.result() is found
