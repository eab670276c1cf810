"""Fills in the secrets that the settings lack, from the data folder."""

from pydantic import SecretStr

from stakehall.local import DataFolder, LocalError
from stakehall.local.hall_secrets import HALL_SECRETS
from stakehall.settings import Settings
from stakehall.settings.model import SHORTEST_SECRET


def with_secrets(settings: Settings) -> Settings:
    """Makes any file that is missing."""
    folder, found = DataFolder(settings.data_folder), {}
    for name in HALL_SECRETS:
        if not getattr(settings, name):
            if len(secret := folder.secret(name)) < SHORTEST_SECRET:
                raise LocalError(f"{folder.secret_file(name)} is cut short; put back a whole copy")
            found[name] = SecretStr(secret)
    return settings.model_copy(update=found)
