"""A process that does one job for the hall, such as a backup or a pairing: running it, and its own start."""

import asyncio
import os
import pickle
import sys
import threading
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from stakehall.service.logs import configure_logs


@asynccontextmanager
async def working_on(module: str, job: object) -> AsyncIterator[Process]:
    """Runs a module that calls `take_job`. Its process has ended once the block is left."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C must reach only the hall
    )
    assert process.stdin
    try:
        process.stdin.write(pickle.dumps(job))
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        process.stdin.close()
        await process.wait()


async def last_words(process: Process) -> tuple[str, int]:
    """Waits for its end, and gives what it printed and its status."""
    assert process.stdout
    return (await process.stdout.read()).decode(errors="replace").strip(), await process.wait()


def take_job(niceness: int = 10) -> Any:
    """Unpickles it from standard input. The process stops if that closes, as it does when the hall dies."""
    os.nice(niceness)
    os.umask(0o077)
    configure_logs("error")
    job = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_stop_with_the_hall, daemon=True).start()
    return job


def _stop_with_the_hall() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
