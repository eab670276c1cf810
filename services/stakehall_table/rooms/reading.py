"""Reading a room's log from one of its checkpoints, so that the cost does not grow with its history."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from stakehall.engine import Catalog
from stakehall.log import Chain
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.referee import RoomReferee

_STEPS_BETWEEN_YIELDS = 8


async def last_commit(log: Chain[Commit]) -> Commit | None:
    last = await log.stream.last_record(log.subject)
    return Commit.decode(last.data) if last else None


def from_commit(n: int) -> Callable[[Commit], bool]:
    return lambda commit: commit.n >= n


async def rewind(log: Chain[Commit], reached: Callable[[Commit], bool]) -> bool:
    """Goes to the checkpoint at or before the first commit of which `reached` holds. False if none does."""
    while found := await log.find(reached, near_end=True):
        commit, stored = found
        if isinstance(commit.input, Checkpoint):
            log.head, log.seq = Head(commit.n - 1, commit.prev), stored.seq - 1
            return True
        if not commit.checkpoint or commit.checkpoint >= commit.n:
            raise Unreadable(f"commit {commit.n} names no checkpoint")
        reached = from_commit(commit.checkpoint)
    return False


async def replayed(catalog: Catalog, log: Chain[Commit]) -> AsyncGenerator[RoomReferee, None]:
    """The referee after each commit, from a log that has been rewound. Close it with `aclosing`."""
    referee = None
    async with aclosing(log.records()) as records:
        async for commit, data in records:
            if isinstance(commit.input, Checkpoint):
                referee = RoomReferee(catalog, commit.input, Head(commit.n - 1, commit.prev))
            assert referee
            referee.replay(commit, data)
            yield referee
            if commit.n % _STEPS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)


async def load_room(catalog: Catalog, log: Chain[Commit]) -> RoomReferee | None:
    """As of its last commit; None if it has none."""
    referee = None
    if (last := await last_commit(log)) and await rewind(log, from_commit(last.checkpoint or 1)):
        async with aclosing(replayed(catalog, log)) as referees:
            async for latest in referees:
                referee = latest
    return referee
