"""Runs a core's long computation in a process of its own, so that the event loop goes on meanwhile."""

import pickle
import signal
import sys
from contextlib import redirect_stdout

from stakehall.messages.refusals import Unavailable
from stakehall.service.background import take_job, working_on

NICENESS = 5
LIMIT_S = 120


async def computed(pickled_work: bytes) -> object:
    """What the work returns, or an exception: Unavailable if the process failed, and not the work."""
    try:
        async with working_on(__name__, pickled_work) as process:
            assert process.stdout
            answer, status = await process.stdout.read(), await process.wait()
    except OSError as error:
        return Unavailable(f"no process could be started: {error}")
    return Unavailable("a computation's process ended") if status else pickle.loads(answer)


def _work_out() -> object:
    signal.alarm(LIMIT_S)  # the kernel ends one that hangs
    work = pickle.loads(take_job(NICENESS))
    try:
        return work()
    except Exception as error:
        return RuntimeError(f"{type(error).__name__} in a computation")


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # keeps `print` out of the answer
        outcome = _work_out()
    pickle.dump(outcome, sys.stdout.buffer)
