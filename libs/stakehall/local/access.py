"""The two ways to a data folder's server: own it, as `up` does, or reach it, as a report does."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from stakehall.local.disk import require_room
from stakehall.local.errors import LocalError
from stakehall.local.folder import DataFolder
from stakehall.local.locks import POLL_S
from stakehall.local.server import START_WAIT_S, Server, running
from stakehall.local.tenancy import tenancy

READER_WAIT_S = 15.0


@asynccontextmanager
async def own_server(
    folder: DataFolder, program: Path, *, every_block: bool = False
) -> AsyncIterator[Server]:
    """Hold the folder and run its server. A reader that holds it is given a moment to finish."""
    require_room(folder.path)
    folder.create(with_store=True)
    deadline = time.monotonic() + READER_WAIT_S
    with tenancy(folder, "hall") as tenant:
        while holder := tenant.claim():
            if holder.role == "hall":
                raise LocalError(
                    f"another hall (pid {holder.pid}) is running on {folder.path}; "
                    "stop it, or name another folder with --data"
                )
            if time.monotonic() > deadline:
                raise LocalError(
                    f"another command (pid {holder.pid}) is reading {folder.path}; try again when it is done"
                )
            await asyncio.sleep(POLL_S)
        async with running(folder, program, every_block=every_block) as server:
            with tenant.offering(server.url):
                yield server


@asynccontextmanager
async def reach_server(folder: DataFolder, program: Callable[[], Path]) -> AsyncIterator[str]:
    """The URL of the server that runs on the folder, or else of a temporary one.

    Readers share a temporary server: the one that started it leaves last.
    `program` is called only if a server must be started.
    """
    if not folder.has_data:
        raise LocalError(
            f"{folder.path} holds no hall data; give --data the folder that `stakehall up` prints"
        )
    deadline = time.monotonic() + START_WAIT_S
    with tenancy(folder, "reader") as tenant:
        while holder := tenant.claim():
            if holder.url:
                yield holder.url
                return
            if time.monotonic() > deadline:
                raise LocalError(
                    f"pid {holder.pid} holds {folder.path} but offers no server; try again later"
                )
            await asyncio.sleep(POLL_S)
        async with running(folder, await asyncio.to_thread(program), every_block=True) as server:
            try:
                with tenant.offering(server.url):
                    yield server.url
            except Exception:
                await tenant.outstay_guests()  # its failure is not theirs; only an interrupt cuts them off
                raise
            await tenant.outstay_guests()
