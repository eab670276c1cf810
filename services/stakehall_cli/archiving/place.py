"""Where a hall's archive is, and its key."""

from stakehall.config import ConfigError, Problem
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


def place_to_write(settings: Settings, *, is_own_store: bool) -> ArchivePlace:
    """Refuses settings that name none. It has no key if the data folder has yet to make one."""
    place = archive_place(settings, is_own_store=is_own_store)
    if not place.url:
        raise ConfigError(Problem("archive_url", "", "is needed with --nats: a folder, or s3://BUCKET/PATH"))
    if not (place.key or is_own_store):
        raise ConfigError(Problem("archive_key", "", "is needed with --nats: the one that the services have"))
    return place


def with_key(place: ArchivePlace, settings: Settings, restored_key: str | None = None) -> ArchivePlace:
    """With the key that the hall will start with. A backup's replaces the data folder's, but no setting."""
    key = restored_key if restored_key and not settings.archive_key else place.key
    return ArchivePlace(place.url, key or DataFolder(settings.data_folder).secret("archive_key"))
