"""Runs the core in the shell."""

from stakehall.service.context import Context
from stakehall.service.shell import run_cores
from stakehall_clock.core import ClockCore


async def run(context: Context) -> None:
    await run_cores(context, "clock", ClockCore)
