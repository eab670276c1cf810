"""Runs a core's long computation in a process of its own, so that the event loop goes on meanwhile."""

import asyncio
import pickle
import sys
from contextlib import suppress

from stakehall.messages.refusals import Unavailable

NICENESS = 5
LIMIT_S = 120

# The kernel ends a worker that hangs, or whose hall has gone. The first line keeps `print` out of the answer.
_WORKER = f"""
import os, pickle, signal, sys
answer, sys.stdout = sys.stdout.buffer, sys.stderr
os.nice({NICENESS})
signal.alarm({LIMIT_S})
work = pickle.load(sys.stdin.buffer)
try:
    outcome = work()
except Exception as error:
    outcome = RuntimeError(f"{{type(error).__name__}} in a computation")
pickle.dump(outcome, answer)
"""


async def computed(pickled_work: bytes) -> object:
    """What the work returns, or an exception: Unavailable if the process failed, and not the work."""
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _WORKER),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the hall, which then stops it
        )
    except OSError as error:
        return Unavailable(f"no process could be started: {error}")
    try:
        answer, _ = await process.communicate(pickled_work)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    return Unavailable("a computation's process ended") if process.returncode else pickle.loads(answer)
