"""A match's history as one viewer saw it. It is replayed from the log, and leaves the live match alone."""

import asyncio
from contextlib import aclosing

from stakehall.engine import Catalog
from stakehall.events.commits import Commit, commit_subject
from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import Verbatim
from stakehall.events.table_calls import Steps
from stakehall.log import Chain, Stream
from stakehall.referee import referee_for

MAX_HISTORY_BYTES = 32 * 2**20

_STEPS_BETWEEN_YIELDS = 16


async def steps(catalog: Catalog, stream: Stream, loads: asyncio.Semaphore, call: Steps) -> Verbatim:
    referee, seen, size = None, [], 0
    async with loads, aclosing(Chain(stream, commit_subject(call.match), Commit).records()) as records:
        async for commit, data in records:
            referee = referee or referee_for(catalog, commit)
            referee.replay(commit, data)
            if commit.n > call.after:
                seen.append(referee.shown(call.viewer).json)
                if (size := size + len(seen[-1])) > MAX_HISTORY_BYTES:
                    return Verbatim(b'{"more":true,"steps":[%b]}' % b",".join(seen))
            if commit.n % _STEPS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)
    if not referee:
        raise Refusal("not_found", "there is no such match")
    return Verbatim(b'{"more":false,"steps":[%b]}' % b",".join(seen))
