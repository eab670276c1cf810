"""Two ways of waiting that asyncio lacks."""

import asyncio
from contextlib import suppress
from typing import Any

_CANCEL_AGAIN_S = 0.25


async def wait_or_timeout(event: asyncio.Event, seconds: float | None) -> None:
    """Returns at the earlier of the two. The event is left as it is."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def stop_task(task: asyncio.Task[Any]) -> None:
    """Cancels a task and waits for its end. It cancels again if need be, since nats-py can swallow one."""
    while task.cancel():
        await asyncio.wait([task], timeout=_CANCEL_AGAIN_S)
