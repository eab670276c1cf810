"""The client's socket, against a stand-in for the gateway that answers each frame as scripted."""

import asyncio
from contextlib import asynccontextmanager

import orjson
import pytest
from websockets.asyncio.server import serve

from stakehall.client import Client, Unavailable
from tests.support.hall import refusal_of

PATIENCE_S = 0.2


@asynccontextmanager
async def scripted(answer):
    """Gives a client, its socket, and a function that sends that socket a frame."""
    sockets = []

    async def converse(socket):
        sockets.append(socket)
        async for text in socket:
            frame = orjson.loads(text)
            if reply := {"type": "welcome", "now": 0} if frame["type"] == "hello" else answer(frame):
                await push(reply)

    async def push(frame):
        await sockets[-1].send(orjson.dumps(frame))

    async with serve(converse, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with Client(url, patience_s=PATIENCE_S) as client, client.live() as live:
            yield client, live, push


@pytest.mark.parametrize("kind", ["match", "tournament"])
async def test_a_watch_that_was_long_quiet_is_still_patient_with_an_outage(kind):
    asked, away = [], {"type": "refused", kind: "x", **Unavailable("away").fields}

    def answer(frame):
        asked.append(frame)
        return away | {"code": "not_found"} if len(asked) == 2 else None

    async with scripted(answer) as (client, live, push):
        watch = live.watch("x") if kind == "match" else client.tournaments.watch(live, "x")
        ending = asyncio.create_task(refusal_of(anext(watch)))
        await asyncio.sleep(1.5 * PATIENCE_S)
        await push(away)
        assert (await ending).code == "not_found"
