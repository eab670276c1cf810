"""The scheduled backups, for the admin."""

from fastapi import APIRouter

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import BackupReport
from stakehall.local import DataFolder
from stakehall.service.context import now_ms
from stakehall_gateway.http.callers import Admin, Hall

router = APIRouter(prefix="/v1/admin", tags=["admin"])


@router.get("/backups")
def list_backups(_: Admin, hall: Hall) -> BackupReport:
    """Those that `stakehall up` keeps in its data folder, and when it takes the next."""
    return BackupFolder(DataFolder(hall.context.settings.data_folder)).report(now_ms())
