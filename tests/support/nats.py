"""A fresh JetStream server for a test: in a container where Docker answers, else a local nats-server."""

import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from stakehall.local import DataFolder, find_nats_server, own_server

IMAGE = "nats:2.15.1"
CONTAINER_CONFIG = b'jetstream { store_dir: "/data", sync_interval: always }\n'
PROBE_WAIT_S = 2

nats_program = cache(find_nats_server)


@contextmanager
def nats_server(tmp_path: Path) -> Iterator[str]:
    """The URL of an empty server that syncs every write. It may hold a credential."""
    with _in_container() if _docker_answers() else _as_child(tmp_path) as url:
        yield url


def engine_answers(host: str) -> bool:
    """Whether a Docker engine on this machine answers at `host`. A remote one is never asked."""
    if not host.startswith("unix://"):
        return False
    try:
        with socket.socket(socket.AF_UNIX) as engine:
            engine.settimeout(PROBE_WAIT_S)
            engine.connect(host.removeprefix("unix://"))
            engine.sendall(b"GET /_ping HTTP/1.0\r\n\r\n")
            return engine.recv(64).split()[1:2] == [b"200"]
    except OSError:
        return False


@cache
def _docker_answers() -> bool:
    from testcontainers.core.docker_client import get_docker_host

    return engine_answers(get_docker_host() or "unix:///var/run/docker.sock")


@contextmanager
def _in_container() -> Iterator[str]:
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import LogMessageWaitStrategy

    container = (
        DockerContainer(IMAGE, command=["--config", "/stakehall.conf"])
        .with_copy_into_container(CONTAINER_CONFIG, "/stakehall.conf")
        .waiting_for(LogMessageWaitStrategy("Server is ready"))
    )
    # `with_bind_ports` cannot name an address; Docker's own client takes this pair as "any free port".
    container.ports["4222/tcp"] = ("127.0.0.1", None)
    with container:
        yield f"nats://127.0.0.1:{container.get_docker_client().port(container.get_container_id(), 4222)}"


@contextmanager
def _as_child(tmp_path: Path) -> Iterator[str]:
    folder = DataFolder(tempfile.mkdtemp(prefix="nats-", dir=tmp_path))
    # On a loop in its own thread, so that a test may call this with or without a loop running.
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(own_server(folder, nats_program())) as server,
    ):
        yield server.url
