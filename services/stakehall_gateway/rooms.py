"""The rooms, as one gateway knows them: which there are, and which of their players it has a socket for."""

import asyncio
import time
from contextlib import suppress

from stakehall.engine.room import ROOM_NAME
from stakehall.messages.calls.room import RENEWAL_MS, AskOccupancy, Attend, Expected, Impose
from stakehall.messages.names import room_id
from stakehall.messages.records.room_inputs import Evicted, Pardoned, Sanction
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context
from stakehall.service.views import ViewFeed
from stakehall.transport.waiting import wait_or_timeout
from stakehall_gateway.admin.polling_runs import PollingRuns
from stakehall_gateway.sockets.registry import Sockets

LOOK_LASTS_S = 30
"""Somebody who fetches a room counts as watching it for this long."""
_ASKS_FOR_A_NEW_ROOM, _ASK_AGAIN_S = 40, 0.05


class Rooms:
    def __init__(self, context: Context, sockets: Sockets, views: ViewFeed) -> None:
        self._context = context
        self._sockets = sockets
        self._views = views
        self._expected: dict[str, tuple[str, ...]] = {}
        self._looked_at: dict[str, float] = {}
        self._served: set[str] = set()
        self.admin_polls = PollingRuns()
        self._news = asyncio.Event()
        sockets.on_presence.append(self._on_presence)

    async def find(self, name: str, *, even_closed: bool = False, or_default: bool = True) -> str:
        """A room's match id. A name that was never a room's gives the default room, and stores nothing."""
        listed = self._context.rooms
        if ROOM_NAME.fullmatch(name):
            if (match := room_id(name)) in listed:
                return await self._once_served(match)
            if (is_open := await self._is_open(match)) is not None:
                if is_open or even_closed:
                    return match
                raise Refusal(
                    "table_closed", f"The room {name} is closed; choose another", cause="room_closed"
                )
        if not (listed and or_default):
            raise Refusal("not_found", "there is no such room", cause="no_such_room")
        return await self._once_served(next(iter(listed)))

    def note_look(self, match: str) -> None:
        if not self._is_watched(match):
            self._news.set()
        self._looked_at[match] = time.monotonic()

    async def evict(self, player: str) -> None:
        """Stands a player up in every room."""
        await self._impose(Evicted(player=player))

    async def pardon(self, player: str) -> None:
        """Lets a kicked player sit again, in every room."""
        await self._impose(Pardoned(player=player))

    async def run(self) -> None:
        with self._context.bus.hearing(Expected, self._expect):
            while True:
                self._news.clear()
                await asyncio.gather(*map(self._renew, self._in_use()))
                await wait_or_timeout(self._news, RENEWAL_MS / 1000)

    def _in_use(self) -> set[str]:
        """A room that is no longer listed may still be finishing its hand."""
        return {*self._context.rooms, *(match for match, some in self._expected.items() if some)}

    async def _impose(self, sanction: Sanction) -> None:
        bus = self._context.bus
        await asyncio.gather(*(bus.call(Impose(match=match, sanction=sanction)) for match in self._in_use()))

    async def _once_served(self, match: str) -> str:
        """A gateway may hear of a new room a moment before the table service does."""
        for _ in range(_ASKS_FOR_A_NEW_ROOM):
            if match in self._served or await self._is_open(match) is not None:
                self._served.add(match)
                return match
            await asyncio.sleep(_ASK_AGAIN_S)
        raise Unavailable("that room is being opened; try again")

    async def _is_open(self, match: str) -> bool | None:
        try:
            return (await self._context.bus.call(AskOccupancy(match=match))).is_open
        except Unavailable:
            raise
        except Refusal:
            return None

    def _is_watched(self, match: str) -> bool:
        return self._views.is_watched(match) or _is_within(LOOK_LASTS_S, self._looked_at.get(match))

    async def _renew(self, match: str) -> None:
        before = self._expected.get(match, ())
        players = tuple(player for player in before if self._sockets.is_here(player))
        gateway = self._context.connection.id
        report = Attend(match=match, gateway=gateway, players=players, watched=self._is_watched(match))
        with suppress(Refusal):
            answer = await self._context.bus.call(report, RENEWAL_MS / 1000)
            if self._expected.get(match, ()) is before:  # otherwise a notice has brought later news
                self._expect(answer)

    def _expect(self, expected: Expected) -> None:
        if self._expected.get(expected.match, ()) != expected.players:
            self._expected[expected.match] = expected.players
            self._news.set()

    def _on_presence(self, player: str) -> None:
        if any(player in players for players in self._expected.values()):
            self._news.set()


def _is_within(span_s: float, since: float | None) -> bool:
    return since is not None and time.monotonic() - since < span_s
