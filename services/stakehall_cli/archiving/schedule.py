"""Archiving under `up`. Each run is a process of its own, so that the hall lends it no time and no memory."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import structlog

from stakehall.local import DataFolder, LocalError
from stakehall.service.background import last_words, working_on
from stakehall.settings import Settings
from stakehall.transport.connection import Connection

FIRST_AFTER_MS = 600_000
"""Soon after each start, since a club's hall may never run for a whole day."""
RETRY_MS = 3_600_000

_SETBACK_FILE = "archive-setback"
_WORKER = "stakehall_cli.archiving.worker"
_log = structlog.get_logger()


async def keep_archiving(settings: Settings, connect: Callable[[], Connection]) -> None:
    """Nothing that goes wrong stops the hall: it is logged, shown by `status`, and tried again."""
    folder = DataFolder(settings.data_folder)
    forget_setback(folder)
    if not (every_ms := settings.archive_every):
        return
    if not connect().archive.url:
        _log.info("old pages stay in NATS, since the setting nats is given and archive_url is not")
        return
    wait_ms = min(every_ms, FIRST_AFTER_MS)
    while True:
        await asyncio.sleep(wait_ms / 1000)
        try:
            if moved := await _run_worker(settings, connect):
                _log.info("old pages were archived", moved=moved)
        except (LocalError, OSError) as error:
            _log.error("archiving failed", cause=str(error))
            with suppress(LocalError):
                await asyncio.to_thread(folder.write_secret, _SETBACK_FILE, f"{error}\n")
            wait_ms = min(every_ms, RETRY_MS)
        else:
            forget_setback(folder)
            wait_ms = every_ms


def archiving_problems(folder: DataFolder) -> list[str]:
    """What went wrong with the latest scheduled run."""
    with suppress(OSError):
        return [f"archiving failed: {_setback(folder).read_text(errors='replace').strip()}"]
    return []


def forget_setback(folder: DataFolder) -> None:
    with suppress(OSError):
        _setback(folder).unlink()


def _setback(folder: DataFolder) -> Path:
    return folder.path / _SETBACK_FILE


async def _run_worker(settings: Settings, connect: Callable[[], Connection]) -> str:
    async with working_on(_WORKER, (settings, connect)) as process:
        told, status = await last_words(process)
    if status:
        raise LocalError(told or f"its process ended with status {status}")
    return told
