"""Keeps the attendance up to date from the gateways' reports, and saves it for the next start."""

import asyncio
import time
from collections.abc import Callable, Iterable

from stakehall.log import Blobs
from stakehall.messages.calls.lobby_news import SocketsSeen
from stakehall.service import Context
from stakehall_matchmaking.presence import LobbyPresence, SavedPresence

_SAVE_EVERY_S = 1.0


class PresenceFeed:
    def __init__(self, context: Context) -> None:
        self._bus = context.bus
        self._attendance = LobbyPresence(context.settings.away_after)
        self._blobs = Blobs(context.link, "ATTENDANCE", SavedPresence)
        self._saved = SavedPresence()

    def away(self, players: Iterable[str]) -> frozenset[str]:
        return self._attendance.away(players, _steady_ms())

    def note_request(self, player: str) -> None:
        self._attendance.note_request(player, _steady_ms())

    async def load(self) -> None:
        self._saved = await self._blobs.load() or self._saved
        self._attendance.restore(self._saved, _steady_ms())

    async def run(self, waiting: Callable[[], set[str]]) -> None:
        """`waiting` gives the players with a staked seat or ticket."""
        with self._bus.hearing(SocketsSeen, self._on_seen):
            while True:
                await asyncio.sleep(_SAVE_EVERY_S)
                players, now = waiting(), _steady_ms()
                self._attendance.forget_all_but(players, now)
                if (saved := self._attendance.saved(players, now)) != self._saved and self._blobs.save(saved):
                    self._saved = saved

    def _on_seen(self, seen: SocketsSeen) -> None:
        self._attendance.note_sockets(seen.players, _steady_ms())


def _steady_ms() -> int:
    return time.monotonic_ns() // 1_000_000
