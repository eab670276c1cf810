"""Looks after the nats-server that `stakehall up` runs: a full disk, and the restart that must follow one."""

import asyncio
from contextlib import suppress
from functools import partial

import structlog

from stakehall.local import LocalError
from stakehall.local.disk import is_disk_full
from stakehall.local.server import Server
from stakehall.transport.write_faults import DISK_FULL, WriteFaults

_LOOK_S = 0.2
_MARGIN = 2
"""Play resumes with more room than it stopped at, so that it does not stop again at once."""
_log = structlog.get_logger()


async def keep_server(server: Server, faults: WriteFaults) -> None:
    """Raises LocalError if the server stops."""
    folder = server.folder.path
    while True:
        faults.is_disk_full = partial(is_disk_full, folder)
        while not (faults.is_disk_full() or faults.stuck):
            await _watch(server)
        if faults.is_disk_full():
            faults.is_disk_full = lambda: True
            _log.error(DISK_FULL, folder=str(folder))
            while is_disk_full(folder, _MARGIN):
                await _watch(server)
        # After a failed write, nats-server takes no more until it restarts.
        _log.warning("restarting nats-server, so that it takes writes again")
        await server.restart()
        faults.by_stream.clear()


async def _watch(server: Server) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_LOOK_S):
            status = await server.exited()
        raise LocalError(
            f"nats-server stopped with status {status}; see {server.log_file}, and start the hall again"
        )
