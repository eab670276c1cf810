"""Runs the lobby's core and the tournaments' core, each in a shell."""

import asyncio

from stakehall.service.context import Context
from stakehall.service.shell import run_cores
from stakehall_matchmaking.core import MatchmakingCore
from stakehall_matchmaking.tournaments.core import TournamentsCore


async def run(context: Context) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(run_cores(context, "matchmaking", MatchmakingCore))
        tasks.create_task(run_cores(context, "tournaments", TournamentsCore))
