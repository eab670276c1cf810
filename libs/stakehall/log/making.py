"""Streams, made for services that may not make their own.

Whoever may make a stream may have it copy any other, and so read every card. A service with a NATS user of
its own therefore orders its streams from the table service, which reads the matches anyway. All that it can
choose is how long a bucket keeps its values, and where.
"""

import asyncio

from stakehall.log import layout
from stakehall.log.blobs import Blobs
from stakehall.log.buckets import Bucket
from stakehall.log.link import Link
from stakehall.log.streams import ORDERS, Stream
from stakehall.log.wire import Incoming
from stakehall.messages.base import Message, Versioned


class _Order(Message):
    max_age: int = 0
    storage: str


async def make_streams(link: Link) -> None:
    """For ever. An order gets no answer: it is repeated until the stream is there."""
    making: dict[str, asyncio.Task[None]] = {}

    def on_order(message: Incoming) -> None:
        name = message.subject.removeprefix(ORDERS)
        if name not in making:
            making[name] = asyncio.create_task(_stream(link, name, _Order.decode(message.data)).ensure())
            making[name].add_done_callback(lambda _: making.pop(name))

    listener = link.listen(f"{ORDERS}*", on_order, queue="replicas")
    try:
        await asyncio.Future()
    finally:
        listener.close()
        for task in making.values():
            task.cancel()


def _stream(link: Link, name: str, order: _Order) -> Stream:
    match name.split("_", 1):
        case ["KV", bucket]:
            keep_ms, in_memory = order.max_age // 10**6, order.storage == "memory"
            return Bucket(link, bucket, Versioned, keep_ms=keep_ms, in_memory=in_memory).stream
        case ["OBJ", bucket]:
            return Blobs(link, bucket, Versioned).stream
    stream: Stream = getattr(layout, name.lower())(link)
    return stream
