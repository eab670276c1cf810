"""Collecting reference cycles by the clock, which keeps the pauses short.

Python's own collector starts when the number of objects has grown. In a busy hall that number is steady, as
each move replaces what the last one left. So young objects pile up, and one late pass stalls every match.
"""

import asyncio
import gc
import sys

PERIOD_S = 0.25


async def keep_collecting(period_s: float = PERIOD_S) -> None:
    """Young objects are looked at every period, and the old ones whenever the heap has doubled."""
    gc.freeze()  # what is loaded by now lives for ever
    gc.disable()
    try:
        blocks = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(period_s)
            gc.collect(1)
            if sys.getallocatedblocks() >= 2 * blocks:
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.enable()
