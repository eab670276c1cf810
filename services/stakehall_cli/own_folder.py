"""What `stakehall up` does in its data folder: says where it listens, backs up and archives."""

import asyncio
from functools import partial

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import BackupSchedule
from stakehall.local import DataFolder
from stakehall.local.address import publishing_address
from stakehall.local.hall_secrets import secrets_in
from stakehall.local.server import Server
from stakehall.settings import Settings
from stakehall_cli import hosting
from stakehall_cli.archiving.schedule import keep_archiving
from stakehall_cli.backups.scheduler import BackupScheduler


async def keep_folder(settings: Settings, url: str, server: Server | None) -> None:
    """`server` is None if the store is in the settings' NATS."""
    folder = DataFolder(settings.data_folder)
    schedule = BackupSchedule(every_ms=settings.backup_every, kept=settings.backups_kept)
    connect = partial(hosting.connect, settings, "hall", [server.url] if server else ())
    with publishing_address(folder, url) as is_first:
        if is_first:
            backups = BackupScheduler(BackupFolder(folder), schedule, connect, secrets_in(folder))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(backups.run())
                tasks.create_task(keep_archiving(settings, connect))
        await asyncio.Future()  # with both off, the address is still needed
