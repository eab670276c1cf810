"""Runs the core in the shell."""

from stakehall.service.context import Context
from stakehall.service.shell import run_cores
from stakehall_matchmaking.core import MatchmakingCore


async def run(context: Context) -> None:
    await run_cores(context, "matchmaking", MatchmakingCore)
