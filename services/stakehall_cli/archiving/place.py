"""Where a hall's archive is, and its key."""

from stakehall.local import DataFolder
from stakehall.settings import Settings
from stakehall.transport.access import ArchivePlace


def archive_place(settings: Settings, *, is_own_store: bool) -> ArchivePlace:
    """Only a store in the data folder has its archive there by default: other machines may share a NATS."""
    if not (settings.archive_url or is_own_store):
        return ArchivePlace()
    folder, key = DataFolder(settings.data_folder), settings.archive_key
    return ArchivePlace(
        settings.archive_url or str(folder.path / "archive"),
        key.get_secret_value() if key else folder.stored_secret("archive_key"),
    )
