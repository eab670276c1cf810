"""The scheduled backups in a data folder, and the file that holds their schedule."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from stakehall.backup.schedule import BackupReport, BackupSchedule, KeptBackup
from stakehall.local import DataFolder

_SCHEDULE_FILE = "backup-schedule.json"
_NAME = "hall-%Y%m%dT%H%M%SZ.backup"


class BackupFolder:
    """A backup gets its name only once it has been checked. Files with other names are left alone."""

    def __init__(self, data: DataFolder) -> None:
        self.path = data.path / "backups"
        self._data = data
        self._scratch = self.path / ".unfinished"

    def path_for(self, at: int) -> Path:
        return self.path / datetime.fromtimestamp(at // 1000, UTC).strftime(_NAME)

    def backups(self) -> list[KeptBackup]:
        found = []
        with suppress(OSError):
            for file in self.path.iterdir():
                with suppress(ValueError, FileNotFoundError):
                    at = round(datetime.strptime(file.name, _NAME).replace(tzinfo=UTC).timestamp()) * 1000
                    found.append(KeptBackup(file=file.name, at=at, bytes=file.stat().st_size))
        return found

    def schedule(self) -> BackupSchedule | None:
        """None if `up` has not run here, or the file is damaged."""
        try:
            return BackupSchedule.decode((self._data.path / _SCHEDULE_FILE).read_bytes())
        except (OSError, ValueError):
            return None

    def save(self, schedule: BackupSchedule) -> None:
        self._data.write_secret(_SCHEDULE_FILE, schedule.encode().decode() + "\n")

    def report(self, now: int) -> BackupReport:
        schedule = self.schedule()
        return schedule.report(str(self.path), self.backups(), now) if schedule else BackupReport()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty, private folder on the backups' disk, for all that a backup writes until it is whole."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        self.clear_scratch()
        self._scratch.mkdir(mode=0o700)
        try:
            yield self._scratch
        finally:
            self.clear_scratch()

    def clear_scratch(self) -> None:
        shutil.rmtree(self._scratch, ignore_errors=True)
