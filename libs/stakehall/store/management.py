"""Making, changing and deleting whole streams, for the commands that work on a stopped hall."""

from contextlib import suppress
from typing import Any

from nats.js import api
from nats.js.errors import NotFoundError

from stakehall.store.streams import jetstream
from stakehall.transport.connection import Connection

_PATIENCE_S = 60


async def create_stream(connection: Connection, name: str, **config: Any) -> None:
    """`config` is of nats-py's StreamConfig. Making the same stream twice is harmless."""
    with jetstream(connection, _PATIENCE_S) as js:
        await js.add_stream(api.StreamConfig(name=name, num_replicas=connection.replicas, **config))


async def reconfigure_stream(connection: Connection, name: str, **changes: Any) -> None:
    with jetstream(connection, _PATIENCE_S) as js:
        await js.update_stream((await js.stream_info(name)).config.evolve(**changes))


async def empty_stream(connection: Connection, name: str, next_seq: int | None = None) -> None:
    """With `next_seq`, only the messages before that one go, and no later message gets a lower number."""
    with jetstream(connection, _PATIENCE_S) as js:
        await js.purge_stream(name, seq=next_seq)


async def delete_stream(connection: Connection, name: str) -> None:
    """Does nothing if there is none."""
    with jetstream(connection, _PATIENCE_S) as js, suppress(NotFoundError):
        await js.delete_stream(name)
