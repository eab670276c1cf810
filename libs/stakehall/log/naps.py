"""The wait of a loop that works at intervals, and sooner on news."""

import asyncio
from contextlib import suppress


async def nap(seconds: float | None, *, until: asyncio.Event) -> None:
    """Ends at the earlier of the two. The event is left as it is."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await until.wait()
