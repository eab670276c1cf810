"""Fresh secrets for a cluster. `python -m deploy.passwords FILE` adds those that an env file lacks."""

import os
import secrets
import sys
from pathlib import Path

from deploy.nats.users import USERS, password_variable
from stakehall.local.hall_secrets import HALL_SECRETS
from stakehall.store.archive.keys import limited_key

LIMITED_ARCHIVE_KEY = "LIMITED_ARCHIVE_KEY"
"""Made from the archive's key, for the services that may not read matches."""

NAMES = (
    *map(password_variable, [*USERS, "route"]),
    *(f"STAKEHALL_{setting.upper()}" for setting in ("admin_token", *HALL_SECRETS)),
    LIMITED_ARCHIVE_KEY,
    "GRAFANA_PASSWORD",
)


def keep_secrets(file: Path) -> dict[str, str]:
    """Gives all that the file then holds."""
    with open(file, "a+", opener=lambda path, flags: os.open(path, flags, 0o600)) as text:
        text.seek(0)
        before = text.read()
        known = dict(line.split("=", 1) for line in before.splitlines() if "=" in line and line[0] != "#")
        # nats-server reads a value that begins with a digit as a number.
        fresh = {name: f"s{secrets.token_hex(24)}" for name in NAMES if not known.get(name)}
        fresh[LIMITED_ARCHIVE_KEY] = limited_key((known | fresh)["STAKEHALL_ARCHIVE_KEY"].strip(" \"'"))
        if known.get(LIMITED_ARCHIVE_KEY) == fresh[LIMITED_ARCHIVE_KEY]:
            del fresh[LIMITED_ARCHIVE_KEY]
        if before and not before.endswith("\n"):
            text.write("\n")
        text.writelines(f"{name}={secret}\n" for name, secret in fresh.items())
    return known | fresh


if __name__ == "__main__":
    keep_secrets(Path(sys.argv[1]))
