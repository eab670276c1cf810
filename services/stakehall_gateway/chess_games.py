"""The games that tournaments' PGN files are made of. Each costs a replay, so finished ones are cached."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable

from stakehall.exports.pgn import PgnGame, game_of
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Snapshot

MOST_CACHED = 4096
"""More than any one tournament has pairings."""


class ChessGames:
    def __init__(self) -> None:
        self._finished: OrderedDict[str, PgnGame] = OrderedDict()
        self._replaying = asyncio.Lock()
        """One at a time, however many people download a tournament as it ends."""

    async def of(self, match: str, steps_of: Callable[[str], Awaitable[list[Snapshot]]]) -> PgnGame | None:
        """None for a match that has no log."""
        if game := self._finished.get(match):
            return game
        async with self._replaying:
            if game := self._finished.get(match):
                return game
            try:
                steps = await steps_of(match)
            except Refusal as refusal:
                if refusal.code == "not_found":
                    return None
                raise
            if (game := game_of(steps)) and steps[-1].result:
                self._finished[match] = game
                if len(self._finished) > MOST_CACHED:
                    self._finished.popitem(last=False)
            return game
