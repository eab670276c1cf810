"""Collecting reference cycles by the clock, which keeps the pauses short.

Python's own collector starts when the number of objects has grown. In a busy hall that number is steady, as
each move replaces what the last one left. So young objects pile up, and one late pass stalls every match.
"""

import asyncio
import gc
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

PERIOD_S = 0.1
FULL_LOAD = 0.9
"""Of a core. Above it, passes are put off: moves are queueing anyway, and fewer passes cost less in all."""
MOST_PERIODS_PUT_OFF = 15
FULL_PASS_SHARE = 0.001
"""Of the time. A small hall is swept often, and a large one, where the pause is long, seldom."""


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For code and games. They leave next to no garbage, and looking for it takes a tenth of a start."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_on:
            gc.enable()


async def keep_collecting(period_s: float = PERIOD_S, full_pass_share: float = FULL_PASS_SHARE) -> None:
    """Young objects are looked at every period, and the old ones as often as their share of time allows."""
    gc.freeze()  # what is loaded by now lives for ever
    gc.disable()
    try:
        full_pass_at = 0.0
        while True:
            await _wait_for_a_lull(period_s)
            if time.monotonic() < full_pass_at:
                gc.collect(1)
            else:
                began = time.thread_time()
                gc.collect()
                full_pass_at = time.monotonic() + (time.thread_time() - began) / full_pass_share
    finally:
        gc.enable()


async def _wait_for_a_lull(period_s: float) -> None:
    began, used = time.monotonic(), time.process_time()
    give_up_at = began + MOST_PERIODS_PUT_OFF * period_s
    while True:
        await asyncio.sleep(period_s)
        now = time.monotonic()
        if now >= give_up_at or time.process_time() - used < FULL_LOAD * (now - began):
            return


async def with_short_pauses(work: Awaitable[T]) -> T:
    """For a load driver, whose own pauses would count as the hall's latency."""
    collecting = asyncio.create_task(keep_collecting())
    try:
        return await work
    finally:
        collecting.cancel()
        await asyncio.wait([collecting])
