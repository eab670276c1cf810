"""Starts each backup when it is due, guards the disk meanwhile, and deletes the old ones."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

import structlog

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import RESERVE_BYTES, BackupSchedule, Setback, room_needed
from stakehall.local import LocalError
from stakehall.service.background import last_words, working_on
from stakehall.service.context import now_ms
from stakehall.transport.connection import Connection
from stakehall_cli.backups import worker
from stakehall_cli.output import spell_size

_LOOK_AT_CLOCK_S = 60
"""A sleep does not count the time for which the machine was suspended."""
_LOOK_AT_DISK_S = 0.1
_log = structlog.get_logger()


class NoRoomForBackup(Exception):
    pass


class BackupScheduler:
    """Nothing that goes wrong with a backup stops the hall: it is logged, reported and tried again."""

    def __init__(
        self,
        folder: BackupFolder,
        schedule: BackupSchedule,
        connect: Callable[[], Connection],
        secrets: dict[str, str] | None = None,
    ) -> None:
        self._folder = folder
        self._schedule = schedule.resumed(folder.schedule(), now_ms())
        self._connect = connect
        self._secrets = secrets or {}

    async def run(self) -> None:
        self._folder.clear_scratch()
        await self._save()
        while (due := self._schedule.next_at(self._folder.backups(), now := now_ms())) is not None:
            if now < due:
                await asyncio.sleep(min((due - now) / 1000, _LOOK_AT_CLOCK_S))
            else:
                await self.back_up()

    async def back_up(self) -> None:
        began, setback = now_ms(), None
        try:
            if await self._take(target := self._folder.path_for(began)):
                _log.info("a backup was taken", file=str(target), bytes=target.stat().st_size)
                await asyncio.to_thread(self._delete_surplus)
        except (NoRoomForBackup, LocalError, OSError) as error:
            is_skip = isinstance(error, NoRoomForBackup)
            setback = Setback(outcome="skipped" if is_skip else "failed", at=began, cause=str(error))
            _log.error("a backup was skipped" if is_skip else "a backup failed", cause=setback.cause)
        self._schedule = self._schedule.postponed(now_ms() if setback else began, setback)
        await self._save()

    async def _take(self, target: Path) -> bool:
        """False if the hall has stored nothing yet."""
        with self._folder.scratch() as scratch:
            self._require_room(room_needed(self._folder.backups()))
            job = worker.BackupJob(self._connect, scratch, target, self._secrets)
            async with working_on(worker.__name__, job) as process:
                while process.returncode is None:
                    self._require_room(RESERVE_BYTES)
                    await asyncio.sleep(_LOOK_AT_DISK_S)
                cause, status = await last_words(process)
        if status not in (0, worker.NOTHING_STORED):
            raise LocalError(cause or f"its process ended with status {status}")
        return not status

    def _require_room(self, needed: int) -> None:
        disk = shutil.disk_usage(self._folder.path)
        if disk.total and disk.free < needed:  # a file system with no fixed size has a total of 0
            raise NoRoomForBackup(
                f"it would leave less than {spell_size(RESERVE_BYTES)} free on the disk of "
                f"{self._folder.path}; make room there"
            )

    def _delete_surplus(self) -> None:
        for backup in self._schedule.surplus(self._folder.backups(), now_ms()):
            (self._folder.path / backup.file).unlink(missing_ok=True)

    async def _save(self) -> None:
        try:
            await asyncio.to_thread(self._folder.save, self._schedule)
        except LocalError as error:
            _log.warning("the backup schedule was not saved", cause=str(error))
