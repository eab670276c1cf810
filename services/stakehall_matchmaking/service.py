"""Runs a core for each shard of the lobby, and the tournaments' core, each in a shell."""

import asyncio
import math
from functools import partial

from stakehall.service.context import Context
from stakehall.service.shell import run_cores
from stakehall.store.layout import count_lobby_shards
from stakehall.store.streams import patiently
from stakehall_matchmaking.core import MatchmakingCore
from stakehall_matchmaking.tournaments.core import TournamentsCore


async def run(context: Context) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(run_cores(context, "tournaments", TournamentsCore))
        stored = await patiently(partial(count_lobby_shards, context.connection), math.inf)
        shards = max(context.settings.lobby_shards, stored)
        await run_cores(context, "matchmaking", partial(MatchmakingCore, shares=shards), shards)
