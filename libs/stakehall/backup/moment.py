"""The audit's cut, carried over to the streams and buckets that refer to what is in it."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace

import orjson

from stakehall.audit.cut import LEDGER, MATCHES, STAKES, StreamPositions
from stakehall.log import read
from stakehall.messages.base import Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.lobby import TableChange
from stakehall.messages.records.stakes import Granted, WalletRequest, match_subject
from stakehall.messages.records.tickets import TicketChanges
from stakehall.messages.refusals import Unavailable
from stakehall.store import layout
from stakehall.store.streams import Stored, Stream
from stakehall.transport.connection import Connection

HANDS = "KV_HANDS"

_MAX_PASSES = 1000

Batches = AsyncGenerator[list[Stored], None]
"""Close it with `aclosing`."""


class BackupPoint:
    def __init__(
        self, connection: Connection, cut: StreamPositions, before: dict[str, int], after: dict[str, int]
    ) -> None:
        self.cut = cut
        self._connection = connection
        self._before = before
        self._after = after
        """Where the lobby's streams ended just before the cut, and just after it."""
        self._rooms: dict[str, bytes] = {}
        """The last commit of each that has been read."""

    @classmethod
    async def take(cls, connection: Connection) -> "BackupPoint":
        lobby = (layout.lobby(connection), layout.tickets(connection))
        before = {stream.name: await stream.end() for stream in lobby}
        cut = await StreamPositions.take(connection)
        return cls(connection, cut, before, {stream.name: await stream.end() for stream in lobby})

    def read(self, stream: Stream, *, overwrites: bool) -> Batches:
        """What a backup holds of a stream. Read the matches before HANDS."""
        if stream.name in (STAKES, LEDGER) or stream.name.startswith(MATCHES):
            return self._log(stream.name)
        if stream.name in self._before:
            return self._lobby(stream)
        if stream.name == HANDS:
            return self._hand_lists(stream)
        return _latest(stream) if overwrites else read(stream, stream.subjects)

    async def late_grants(self, until: int) -> Batches:
        """Buckets are read after the cut, so they hold accounts whose chips were asked for after it."""
        stakes, cursor = layout.stakes(self._connection), self.cut.ends.get(STAKES, 0)
        async with aclosing(read(stakes, stakes.subjects, cursor, until)) as batches:
            async for messages in batches:
                yield [each for each in messages if _is_grant(each)]

    async def _log(self, name: str) -> Batches:
        async with aclosing(self.cut.read(self._connection, name)) as batches:
            async for messages in batches:
                for stored in messages if name.startswith(MATCHES) else ():
                    if is_room(match := stored.subject.rpartition(".")[2]) and not stored.is_stray:
                        self._rooms[match] = stored.data
                yield messages

    async def _lobby(self, stream: Stream) -> Batches:
        """Each log stops before its first record since the cut that names a match which the cut lacks."""
        ahead: set[str] = set()
        async with aclosing(read(stream, stream.subjects, until=self._after[stream.name])) as batches:
            async for messages in batches:
                kept = []
                for stored in messages:
                    if stored.seq > self._before[stream.name] and not await self._knows_matches_in(stored):
                        ahead.add(stored.subject)
                    if stored.subject not in ahead:
                        kept.append(stored)
                yield kept

    async def _knows_matches_in(self, stored: Stored) -> bool:
        if stored.is_stray:
            return True
        if stored.subject == layout.tickets(self._connection).subjects:
            named = {ticket.match for ticket in TicketChanges.decode(stored.data).tickets}
        else:
            table = TableChange.decode(stored.data).table
            named = {table.match, table.rematch_of}
        for match in filter(None, named):
            proposal = await layout.stakes(self._connection).next_record(match_subject(match), 0)
            if not proposal or proposal.seq > self.cut.ends.get(STAKES, 0):
                return False
        return True

    async def _hand_lists(self, stream: Stream) -> Batches:
        async with aclosing(_latest(stream)) as batches:
            async for messages in batches:
                yield [each if each.is_stray else self._without_later_hands(each) for each in messages]

    def _without_later_hands(self, stored: Stored) -> Stored:
        """The restored room will deal other hands under those numbers."""
        listed, hands = orjson.loads(stored.data), []
        if data := self._rooms.get(stored.subject.split(".")[2]):
            last = Commit.decode(data)
            hands = [h for h in listed["hands"] if h["hand"] <= (last.hand or 0) and h["at"] <= last.at]
        return replace(stored, data=orjson.dumps(listed | {"hands": hands}) if hands else b"")


async def _latest(stream: Stream) -> Batches:
    """A value that is replaced before it is read moves to the end. So read on until a pass misses none."""
    after = 0
    for _ in range(_MAX_PASSES):
        until = await stream.end()
        missed = until - after
        async with aclosing(read(stream, stream.subjects, after, until)) as batches:
            async for messages in batches:
                missed -= len(messages)
                yield messages
        if not missed:
            return
        after = until
    raise Unavailable(f"{stream.name} changes faster than it can be read; try again at a quieter time")


def _is_grant(stored: Stored) -> bool:
    with suppress(Unreadable):
        return isinstance(WalletRequest.decode(stored.data).request, Granted)
    return False
