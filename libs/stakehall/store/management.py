"""Listing, making, changing and deleting whole streams."""

from contextlib import suppress
from functools import partial
from typing import Any, cast

from nats.js import api
from nats.js.errors import NotFoundError

from stakehall.messages.refusals import Unavailable
from stakehall.store.streams import jetstream, patiently, until_heard
from stakehall.transport.connection import Connection

_PATIENCE_S = 60
_SLOW_SYNC_S = 20


async def stream_configs(connection: Connection) -> list[api.StreamConfig]:
    """Of every stream. NATS leaves out any that does not answer in time, and that raises Unavailable."""
    with jetstream(connection) as js:
        listed = cast(api.StreamsListIterator, await js.streams_info_iterator())
    configs = [info.config for info in listed]
    if unlisted := listed.total - len(configs):
        raise Unavailable(f"{unlisted} of the store's streams were not listed; check the NATS nodes")
    return configs


async def prepare_for_copying(connection: Connection) -> None:
    """Has new streams get as many replicas as the present ones, and waits out slow syncs.

    It also waits for every stream to answer: a new node reports itself healthy before they have leaders.
    """
    connection.store_timeout_s = _SLOW_SYNC_S
    configs = await patiently(partial(stream_configs, connection), _PATIENCE_S)
    copies = [config.num_replicas or 1 for config in configs]
    connection.replicas = max([connection.replicas, *copies])


async def create_stream(connection: Connection, name: str, **config: Any) -> None:
    """`config` is of nats-py's StreamConfig. Making the same stream twice is harmless."""
    with jetstream(connection, _PATIENCE_S) as js:
        await js.add_stream(api.StreamConfig(name=name, num_replicas=connection.replicas, **config))
    await until_heard(connection, config["subjects"][0])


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
