"""One room and its log. It is never called off: at worst a hand is void, or everybody is stood up."""

import asyncio
import secrets
import time
from contextlib import suppress

import structlog

from stakehall.engine import Json, Rules
from stakehall.engine.random import SEED_BYTES
from stakehall.log import Chain, Lease, Stream, describe
from stakehall.messages.base import Head
from stakehall.messages.calls.room import RENEWAL_S, Expected
from stakehall.messages.records.commits import Commit, Expired, Input, Moved, OutageEnded, Stopped
from stakehall.messages.records.room_inputs import Checkpoint, Directed
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.referee import Referee, RoomReferee
from stakehall.referee.checkpoints import RoomConditions
from stakehall.referee.matches import RULES_ERROR
from stakehall.service import Context, now_ms
from stakehall.service.rooms import ListedRoom, listed_rooms
from stakehall_table.rooms.hand_lists import HandLists
from stakehall_table.rooms.kick_notes import KickNotes
from stakehall_table.rooms.presence import RoomPresence
from stakehall_table.rooms.reading import load_room
from stakehall_table.table import LATE_MS, Table

_log = structlog.get_logger()


class RoomTable(Table):
    is_endless = True

    def __init__(self, context: Context, stream: Stream, match: str, lease: Lease, loads: asyncio.Semaphore):
        super().__init__(context, stream, match, lease, loads)
        self.hand_lists = HandLists(context.link)
        self.kick_notes = KickNotes(context.link)
        self.presence = RoomPresence(max(3 * RENEWAL_S, context.settings.lease_time / 1000), time.monotonic())
        self.expected = Expected(match=match, players=())
        self.has_log = False
        self._filed_hand = 0
        self._rules: tuple[Rules, Json] | None = None

    @property
    def listing(self) -> ListedRoom | None:
        return listed_rooms(self._context).get(self.match)

    async def current(self) -> RoomReferee:
        if referee := self.referee or await self.load():
            return _of_room(referee)
        raise Refusal("not_found", "there is no such room")

    async def load(self) -> Referee | None:
        """Opens a listed room that has no log yet."""
        await self._context.edits.loaded.wait()  # or a room that the admin has listed would be closed
        if not (referee := await self._read()):
            return await self._start_afresh(None) if self.listing else None
        if referee.mismatch:
            _log.error("a log does not replay", match=self.match, commit=referee.mismatch.n)
            return await self._start_afresh(referee)
        self._adopt(referee)
        if referee.due is not None:
            return await self._resume(referee)
        self.referee = referee
        return referee

    async def catch_up(self) -> tuple[RoomReferee, int]:
        has_failed = False
        while True:
            referee = await self.current()
            now = max(now_ms(), referee.at)
            try:
                checkpoint = self._checkpoint_due(referee, now)
            except Exception as error:
                if has_failed:  # even with the room empty
                    raise
                has_failed = True
                await self.fail(error)
                continue
            if referee.due is not None and now - referee.due > LATE_MS:
                await self._resume(referee)
            elif checkpoint:
                await self.file_hand(referee)  # the checkpoint forgets the hand
                await self.commit(referee, checkpoint, now)
            elif referee.due is not None and referee.due <= now:
                await self.commit(referee, Expired(), now)
            elif change := self.presence.change(referee.room.connections):
                await self.commit(referee, change, now)
            else:
                return referee, now

    async def file_hand(self, referee: RoomReferee) -> None:
        """Makes sure that a hand which has just ended is in its players' lists."""
        if referee.room.recaps and self._filed_hand != referee.hands:
            await self.hand_lists.file(referee)
            self._filed_hand = referee.hands

    async def fail(self, error: Exception, given: Input | None = None) -> Referee:
        _log.error("a game's rules failed", match=self.match, error=describe(error))
        self.referee = None
        if (isinstance(given, Checkpoint) and given.saved is None) or not (referee := await self._read()):
            raise error
        if not referee.mismatch:
            if referee.room.in_hand and not isinstance(given, Stopped):
                return await self.commit(referee, Stopped(reason=RULES_ERROR))
            if isinstance(given, Moved | Directed):
                self.referee = referee
                return referee
        return await self._start_afresh(referee)

    async def _before_telling(self, referee: Referee) -> None:
        self._adopt(_of_room(referee))
        if referee.owed:
            await asyncio.gather(super()._before_telling(referee), self._try_to_file_hand(_of_room(referee)))

    async def _try_to_file_hand(self, referee: RoomReferee) -> None:
        """The players may be told how a hand ended before it is in their lists."""
        with suppress(Unavailable):
            await self.file_hand(referee)

    def _adopt(self, referee: RoomReferee) -> None:
        self.has_log = True
        if (players := tuple(referee.room.connections)) != self.expected.players:
            self.expected = Expected(match=self.match, players=players)
            self._context.bus.announce(self.expected)

    async def _resume(self, referee: Referee) -> Referee:
        if _of_room(referee).room.in_hand and now_ms() - referee.at > self._context.settings.max_outage:
            referee = await self.commit(referee, OutageEnded())  # first, so that the countdowns lose nothing
            return await self.commit(referee, Stopped(reason="outage"))
        return await self.commit(referee, OutageEnded())

    def _checkpoint_due(self, referee: RoomReferee, now: int) -> Checkpoint | None:
        if referee.room.in_hand:
            return None
        circumstances = self._circumstances(referee)
        is_due = circumstances.call_for_checkpoint(referee, now)
        return circumstances.checkpoint(referee, _fresh_seed()) if is_due else None

    def _circumstances(self, referee: RoomReferee | None) -> RoomConditions:
        listing = self.listing
        own = ListedRoom(referee.checkpoint.game, referee.checkpoint.room) if referee else listing
        assert own
        rules = self._context.config(own.game).rules
        if not self._rules or self._rules[0] is not rules:
            self._rules = rules, rules.model_dump(mode="json")
        return RoomConditions(
            match=self.match,
            game=own.game,
            room=own.name,
            rules_version=self._context.module(own.game).game.latest_version,
            rules=self._rules[1],
            listed=listing is not None and listing.game == own.game,
            watched=self.presence.is_watched,
        )

    async def _start_afresh(self, last: RoomReferee | None) -> Referee:
        """Each stack goes back to its wallet as the last settled hand left it."""
        checkpoint = self._circumstances(last).checkpoint(last, _fresh_seed(), afresh=True)
        referee = RoomReferee(self._context.catalog, checkpoint, last.head if last else Head())
        return await self.commit(referee, checkpoint, max(now_ms(), last.at if last else 0))

    async def _read(self) -> RoomReferee | None:
        self._log = Chain(self._log.stream, self._log.subject, Commit)
        async with self._loads:
            return await load_room(self._context.catalog, self._log)


def _of_room(referee: Referee) -> RoomReferee:
    assert isinstance(referee, RoomReferee)
    return referee


def _fresh_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)
