"""The hall's lasting secrets. Each is a setting, or else a file that the first start makes.

None is ever stored in NATS, where an auditor reads everything. A backup of a data folder holds the files.
"""

from collections.abc import Mapping

from stakehall.local.folder import DataFolder

HALL_SECRETS = ("signing_key", "archive_key")
"""By their settings' names."""


def secrets_in(folder: DataFolder) -> dict[str, str]:
    """Those that the folder has a file for."""
    return {name: secret for name in HALL_SECRETS if (secret := folder.stored_secret(name))}


def put_secrets(folder: DataFolder, secrets: Mapping[str, str]) -> None:
    """Another secret that is there already is kept beside it, since it may be the only copy."""
    for name in secrets.keys() & HALL_SECRETS:
        file = folder.secret_file(name).name
        if (other := folder.stored_secret(name)) not in ("", secrets[name]):
            folder.write_secret(f"{file}.replaced", other + "\n")
        folder.write_secret(file, secrets[name] + "\n")
