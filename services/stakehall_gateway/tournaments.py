"""Tournaments with their players' names. A large one takes milliseconds to make, so the latest are kept."""

import asyncio
from collections import OrderedDict

from stakehall.messages.calls.tournaments import FindTournament, FindTournamentSummary
from stakehall.messages.naming import name_lists
from stakehall.messages.records.privacy import ADMIN
from stakehall.transport.bus import Bus
from stakehall_gateway.accounts.names import Names

KEPT = 16


class NamedTournaments:
    def __init__(self, bus: Bus, names: Names) -> None:
        self._bus = bus
        self._names = names
        self._kept: OrderedDict[str, tuple[tuple[int, int], asyncio.Task[bytes]]] = OrderedDict()

    async def whole(self, tournament: str, viewer: str) -> bytes:
        """As JSON. The core is always asked whether the viewer may see it, and whether it has changed."""
        summary = await self._bus.call(FindTournamentSummary(tournament=tournament, viewer=viewer))
        wanted = summary.version, self._names.changes
        made_for, making = self._kept.pop(tournament, (None, None))
        if not making or made_for != wanted or (making.done() and making.exception()):
            making = asyncio.create_task(self._named(tournament))
        self._kept[tournament] = wanted, making
        if len(self._kept) > KEPT:
            self._kept.popitem(last=False)
        return await asyncio.shield(making)

    async def _named(self, tournament: str) -> bytes:
        shown = await self._bus.call(FindTournament(tournament=tournament, viewer=ADMIN))
        return await self._names.shown(self._names.in_json, shown.encode(), name_lists)
