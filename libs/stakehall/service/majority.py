"""Keeps a connection on a NATS node that can reach the other nodes.

A node that is split from them goes on answering pings, so its clients would wait there until the split ends.
"""

import asyncio
from contextlib import suppress

import structlog

from stakehall.messages.records.registry import SETTINGS
from stakehall.messages.refusals import Unavailable
from stakehall.store.journal import Journal, marks
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

ASK_EVERY_S = 1.0
MOST_UNANSWERED = 3
HEARD_WITHIN_NS = 2 * 10**9
"""A leader hears from each follower every second. One that is split off takes ten to step down."""
_log = structlog.get_logger()


async def stay_with_majority(connection: Connection) -> None:
    """Moves to the next node when neither of two streams has a leader that its followers answer."""
    if connection.replicas == 1:
        return
    streams, unanswered = (Journal(connection, SETTINGS).stream, marks(connection).stream), 0

    async def ask(stream: Stream) -> None:
        nonlocal unanswered
        with suppress(Unavailable):
            info = await stream.info()
            peers = (info and info.cluster and info.cluster.replicas) or []
            if sum(0 < (peer.active or 0) < HEARD_WITHIN_NS for peer in peers) >= (len(peers) + 1) // 2:
                unanswered = 0

    async with asyncio.TaskGroup() as questions:
        while True:
            if not connection.connected:
                unanswered = 0
            elif unanswered >= MOST_UNANSWERED:
                _log.warning("this NATS node reaches no leader; trying the next")
                unanswered = 0
                await connection.client.force_reconnect()
            else:
                for stream in streams if unanswered else streams[:1]:
                    questions.create_task(ask(stream))  # so that a late answer counts too
                unanswered += 1
            await asyncio.sleep(ASK_EVERY_S)
