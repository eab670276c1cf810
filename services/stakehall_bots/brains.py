"""Where each bot thinks. Long thinking has processes of its own, so that no other bot waits behind it."""

import asyncio
import os

import structlog

from stakehall.engine import Catalog, Choice, Json
from stakehall.engine.bot import Level
from stakehall_bots.pool import BrainFault, Pool

LONG_WORKERS = max(1, min(4, (os.cpu_count() or 1) // 2))
LONG_NICENESS = 10
MOST_BACKLOG = 4
SHORTEST_THOUGHT_MS = 500
LONGEST_THOUGHT_MS = 5000

_log = structlog.get_logger()


class Brains:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._quick = Pool(catalog.overlay)
        self._long = Pool(catalog.overlay, LONG_WORKERS, LONG_NICENESS)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._quick.run())
            tasks.create_task(self._long.run())

    async def think(self, game: str, level: Level, sight: Json, spare_ms: float) -> str | Choice | None:
        """Raises BrainFault. The normal bot answers for one that cannot think long within `spare_ms`."""
        if not (game in self._catalog and self._catalog.module(game).thinks_long(level)):
            return await self._quick.think(game, sight, level)
        if spare_ms >= SHORTEST_THOUGHT_MS and self._long.backlog < MOST_BACKLOG:
            try:
                async with asyncio.timeout(min(spare_ms, LONGEST_THOUGHT_MS) / 1000):
                    return await self._long.think(game, sight, level)
            except (TimeoutError, BrainFault) as error:
                _log.warning("a hard bot moves as a normal one", game=game, cause=str(error) or "no time")
        return await self._quick.think(game, sight)
