"""Filling an empty store from a backup, all or nothing.

Every service waits for the settings bucket before it does anything. So that bucket is made first, with a mark
that `Mirror` and `ensure` wait at, and the mark comes off last: a refill that is killed leaves a hall that
cannot start. The mark names the streams, for the next refill to clear away.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import orjson

from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store import layout
from stakehall.store.streams import UNFINISHED, StoreError, Stream, ask_jetstream, unfinished
from stakehall.transport.connection import Connection

GATE = "KV_SETTINGS"
LEASES = "KV_LEASES"

_PATIENCE_S = 60

Configs = Mapping[str, dict[str, Any]]
"""JetStream's settings for each stream, by its name."""


class Refill:
    def __init__(self, connection: Connection) -> None:
        self.counts: Counter[str] = Counter()
        self._connection = connection

    async def append(self, messages: Iterable[tuple[str, str, bytes]]) -> None:
        """Each is a stream, a subject and data. Sent together, and numbered from 1 in each stream."""
        sent = [
            (stream, self._connection.request(subject, data, b"", _PATIENCE_S))
            for stream, subject, data in messages
        ]
        answers = await asyncio.gather(*(answer for _, answer in sent))
        for (stream, _), answer in zip(sent, answers, strict=True):
            receipt = orjson.loads(answer.data)
            if "error" in receipt:
                raise StoreError(receipt["error"])
            self.counts[stream] += 1
            if (receipt["stream"], receipt["seq"]) != (stream, self.counts[stream]):
                raise Unavailable(f"something else is writing to {stream}; stop it, and restore again")


@asynccontextmanager
async def refilling(connection: Connection, configs: Configs) -> AsyncIterator[Refill]:
    """Makes the streams, and removes them again unless the block ends well. Refuses a store with data."""
    await _make_room(connection, configs)
    gate = configs[GATE] | {"name": GATE, "num_replicas": link.replicas}
    try:
        await _ask(connection, "CREATE", GATE, gate | {"metadata": {UNFINISHED: " ".join(configs)}})
        for name in configs.keys() - {GATE}:
            await _ask(
                connection, "CREATE", name, configs[name] | {"name": name, "num_replicas": link.replicas}
            )
        yield Refill(connection)
    except BaseException:
        with suppress(Unavailable):  # the mark stays
            await _remove(connection, configs)
        raise
    await _ask(connection, "UPDATE", GATE, gate)


async def _make_room(connection: Connection, configs: Configs) -> None:
    infos = {
        name: await Stream(connection, name, "").info() for name in await layout.stream_names(connection)
    }
    left_over = unfinished(infos.get(GATE))
    holding = [name for name, info in infos.items() if info and info["state"]["messages"]]
    if LEASES in holding:
        raise Refusal("forbidden", "a hall is running there; restore into a new folder or an empty NATS")
    if held := sorted(set(holding) - set(left_over)):
        raise Refusal(
            "forbidden",
            f"the hall there holds data (in {held[0]}); restore into a new folder or an empty NATS",
        )
    await _remove(connection, {*left_over, *configs})


async def _remove(connection: Connection, names: Iterable[str]) -> None:
    present = set(await layout.stream_names(connection))
    for name in sorted(present.intersection(names), key=lambda name: name == GATE):
        await _ask(connection, "DELETE", name)


async def _ask(connection: Connection, verb: str, name: str, config: object = None) -> None:
    await ask_jetstream(connection, f"STREAM.{verb}.{name}", config, _PATIENCE_S)
