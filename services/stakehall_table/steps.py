"""A match's history as one viewer saw it. It is replayed from the log, and leaves the live match alone."""

import asyncio
from contextlib import aclosing

from stakehall.engine import Catalog
from stakehall.log import Chain, Stream
from stakehall.messages.calls.table import Steps
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Verbatim
from stakehall.referee import MatchReferee, referee_for

MAX_HISTORY_BYTES = 32 * 2**20

_STEPS_BETWEEN_YIELDS = 16


async def steps(catalog: Catalog, stream: Stream, loads: asyncio.Semaphore, call: Steps) -> Verbatim:
    referee, seen, size = None, [], 0
    async with loads, aclosing(Chain(stream, commit_subject(call.match), Commit).records()) as records:
        async for commit, data in records:
            referee = referee or referee_for(catalog, commit)
            referee.replay(commit, data)
            if commit.n > call.after and size <= MAX_HISTORY_BYTES:
                seen.append(referee.shown(call.viewer).json)
                size += len(seen[-1])
            if commit.n % _STEPS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)
    if not isinstance(referee, MatchReferee):
        raise Refusal("not_found", "there is no such match", cause="no_such_match")
    more = b"true" if size > MAX_HISTORY_BYTES else b"false"
    return Verbatim(b'{"more":%b,"steps":[%b]}' % (more, b",".join(map(referee.looked_up, seen))))
