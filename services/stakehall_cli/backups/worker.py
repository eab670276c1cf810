"""The process that takes and checks one scheduled backup, so that the hall lends it no time or memory."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from stakehall.local import LocalError
from stakehall.messages.errors import describe
from stakehall.messages.refusals import Refusal
from stakehall.service.background import take_job
from stakehall.transport.connection import Connection
from stakehall_cli.files import sync_folder

NOTHING_STORED = 3
"""An exit status. With any other but 0, the cause is on standard output."""


@dataclass(frozen=True)
class BackupJob:
    connect: Callable[[], Connection]
    scratch: Path
    target: Path
    secrets: dict[str, str] = field(default_factory=dict, repr=False)


async def take_and_check(job: BackupJob) -> None:
    from stakehall.audit.journals.source import NatsJournals
    from stakehall.backup.restore import check_backup
    from stakehall.backup.take import take_backup

    draft = job.scratch / job.target.name
    with draft.open("w+b") as file:
        async with NatsJournals(job.connect).opened() as store:
            await take_backup(store, file, job.secrets)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "linux":  # so that the check reads the disk, and not the cache
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        await check_backup(file)
    draft.replace(job.target)
    sync_folder(job.target.parent)


def main() -> int:
    job: BackupJob = take_job()
    tempfile.tempdir = str(job.scratch)  # the system's may be in memory
    try:
        asyncio.run(take_and_check(job))
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "not_found":
            return NOTHING_STORED
        print(error if isinstance(error, OSError | LocalError) else describe(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
