"""What has happened in a room, as one viewer saw it. It is replayed, and leaves the live room alone."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from itertools import zip_longest

from stakehall.engine import Catalog
from stakehall.log import Chain, Stream
from stakehall.messages.calls.room import AskLog, Happening, Happenings, ReplayHand
from stakehall.messages.calls.table import Steps
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Verbatim
from stakehall.referee import RoomReferee
from stakehall_table.rooms.reading import from_commit, last_commit, replayed, rewind

RECENT_COMMITS = 200
"""A room's history and game log go back this far, and on to the start of that hand."""


class Past:
    def __init__(self, catalog: Catalog, stream: Stream, loads: asyncio.Semaphore) -> None:
        self._catalog = catalog
        self._stream = stream
        self._loads = loads

    async def steps(self, call: Steps) -> Verbatim:
        async with aclosing(await self._recent(call.match)) as versions:
            return _history(
                [each.shown(call.viewer).json async for each in versions if each.version > call.after]
            )

    async def log(self, call: AskLog) -> Happenings:
        steps: list[Happening] = []
        before: list[str | None] = []
        async with aclosing(await self._recent(call.match)) as versions:
            async for referee in versions:
                players = referee.room.players
                if referee.version > call.after and (seen := referee.seen(call.viewer)):
                    # A step can tell of somebody and free their seat.
                    named = [now or then for now, then in zip_longest(players, before)]
                    events = [event.data for event in seen]
                    steps.append(
                        Happening(
                            version=referee.version, at=referee.changed_at, players=named, events=events
                        )
                    )
                before = players
        return Happenings(steps=steps)

    async def hand(self, call: ReplayHand) -> Verbatim:
        seen = []
        log = Chain(self._stream, commit_subject(call.match), Commit)
        async with aclosing(self._versions(log, lambda commit: (commit.hand or 0) >= call.hand)) as versions:
            async for referee in versions:
                if referee.hands != call.hand:
                    break
                seen.append(referee.shown(call.viewer).json)
                if not referee.room.in_hand:
                    break
        if not seen:
            raise Refusal("not_found", "this room has dealt no such hand", cause="no_such_hand")
        return _history(seen)

    async def _recent(self, match: str) -> AsyncGenerator[RoomReferee, None]:
        log = Chain(self._stream, commit_subject(match), Commit)
        if not (last := await last_commit(log)):
            raise Refusal("not_found", "there is no such room")
        return self._versions(log, from_commit(last.n - RECENT_COMMITS))

    async def _versions(
        self, log: Chain[Commit], reached: Callable[[Commit], bool]
    ) -> AsyncGenerator[RoomReferee, None]:
        async with self._loads:
            if await rewind(log, reached):
                async with aclosing(replayed(self._catalog, log)) as referees:
                    async for referee in referees:
                        if not (referee.is_private or referee.mismatch):
                            yield referee


def _history(snapshots: list[bytes]) -> Verbatim:
    return Verbatim(b'{"more":false,"steps":[%b]}' % b",".join(snapshots))
