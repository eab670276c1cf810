"""Tells matchmaking which players are here, and which have left for good."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from stakehall.messages.base import Call, Done
from stakehall.messages.calls.lobby import Withdraw
from stakehall.messages.calls.lobby_news import LobbyLoaded, SocketsSeen
from stakehall.messages.calls.tournaments import RemoveEntrant
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context
from stakehall_gateway.sockets.registry import Sockets

_NAMES_IN_A_NOTICE = 2000
_REPORTS_BEFORE_AWAY = 3
_WITHDRAW_WITHIN_S = 2.0


class PresenceReporter:
    def __init__(self, context: Context, sockets: Sockets) -> None:
        self._bus = context.bus
        self._report_every_s = context.settings.away_after / 1000 / _REPORTS_BEFORE_AWAY
        self._sockets = sockets
        self._owed: set[Call[Done]] = set()
        sockets.on_presence.append(lambda player: self._report([player]))

    async def withdraw(self, player: str, but_over_days: bool = False) -> None:
        """Takes back a player's tickets and seats; if matchmaking does not answer, as soon as it does."""
        await self._deliver(Withdraw(player=player, but_over_days=but_over_days))

    async def remove(self, player: str) -> None:
        """For a ban or an erasure: also takes the player out of every tournament."""
        await asyncio.gather(self.withdraw(player), self._deliver(RemoveEntrant(player=player)))

    async def run(self) -> None:
        with self._bus.hearing(LobbyLoaded, lambda _: self._report(self._sockets.players())):
            async with asyncio.TaskGroup() as tasks:
                while True:
                    await asyncio.sleep(self._report_every_s)
                    self._report(self._sockets.players())
                    for owed in self._owed:
                        tasks.create_task(self._deliver(owed))

    async def _deliver(self, call: Call[Done]) -> None:
        self._owed.add(call)
        with suppress(Unavailable):
            await self._bus.call(call, _WITHDRAW_WITHIN_S)
            self._owed.discard(call)

    def _report(self, players: Sequence[str]) -> None:
        named = tuple(filter(None, players))  # a spectator has no name
        for first in range(0, len(named), _NAMES_IN_A_NOTICE):
            self._bus.announce(SocketsSeen(players=named[first : first + _NAMES_IN_A_NOTICE]))
