"""Fresh secrets for a cluster. `python -m deploy.passwords FILE` adds those that an env file lacks."""

import secrets
import sys
from pathlib import Path

from deploy.nats.users import USERS, password_variable
from stakehall.local.hall_secrets import HALL_SECRETS
from stakehall.store.archive.keys import limited_key
from stakehall_cli.files import written_whole

LIMITED_ARCHIVE_KEY = "LIMITED_ARCHIVE_KEY"
"""Made from the archive's key, for the services that may not read matches."""

NAMES = (
    *map(password_variable, [*USERS, "route"]),
    *(f"STAKEHALL_{setting.upper()}" for setting in ("admin_token", *HALL_SECRETS)),
    LIMITED_ARCHIVE_KEY,
    "GRAFANA_PASSWORD",
)


def keep_secrets(file: Path) -> dict[str, str]:
    """Gives all that the file then holds. A new value replaces its line, since kubectl takes a name once."""
    lines = file.read_text().splitlines() if file.exists() else []
    known = dict(line.split("=", 1) for line in lines if "=" in line and line[0] != "#")
    # nats-server reads a value that begins with a digit as a number.
    fresh = {name: f"s{secrets.token_hex(24)}" for name in NAMES if not known.get(name)}
    fresh[LIMITED_ARCHIVE_KEY] = limited_key((known | fresh)["STAKEHALL_ARCHIVE_KEY"].strip(" \"'"))
    if known.get(LIMITED_ARCHIVE_KEY) == fresh[LIMITED_ARCHIVE_KEY]:
        del fresh[LIMITED_ARCHIVE_KEY]
    if fresh:
        kept = [line for line in lines if line.partition("=")[0] not in fresh]
        added = [f"{name}={secret}" for name, secret in fresh.items()]
        with written_whole(file) as stream:
            stream.writelines(f"{line}\n".encode() for line in kept + added)
    return known | fresh


if __name__ == "__main__":
    keep_secrets(Path(sys.argv[1]))
