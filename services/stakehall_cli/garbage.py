"""Collecting reference cycles by the clock, which keeps the pauses short.

Python's own collector starts when the number of objects has grown. In a busy hall that number is steady, as
each move replaces what the last one left. So young objects pile up, and one late pass stalls every match.
"""

import asyncio
import gc
import time
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")

PERIOD_S = 0.25
LONGEST_PERIOD = 8
"""Times that. A hall at full load looks less often, as most of what it finds is the moves in hand."""
YOUNG_PASS_SHARE = 0.02
FULL_PASS_SHARE = 0.001
"""Of the time. A small hall is swept often, and a large one, where the pause is long, seldom."""


async def keep_collecting(period_s: float = PERIOD_S, full_pass_share: float = FULL_PASS_SHARE) -> None:
    """Young objects, and more rarely all of them, are looked at as often as their share of time allows."""
    gc.freeze()  # what is loaded by now lives for ever
    gc.disable()
    try:
        full_pass_at, wait_s = 0.0, period_s
        while True:
            await asyncio.sleep(wait_s)
            if time.monotonic() < full_pass_at:
                wait_s = min(max(period_s, _collect(1) / YOUNG_PASS_SHARE), LONGEST_PERIOD * period_s)
            else:
                full_pass_at = _collect(2) / full_pass_share + time.monotonic()
    finally:
        gc.enable()


def _collect(generation: int) -> float:
    """Returns the processor time that it took."""
    began = time.thread_time()
    gc.collect(generation)
    return time.thread_time() - began


async def with_short_pauses(work: Awaitable[T]) -> T:
    """For a load driver, whose own pauses would count as the hall's latency."""
    collecting = asyncio.create_task(keep_collecting())
    try:
        return await work
    finally:
        collecting.cancel()
        await asyncio.wait([collecting])
