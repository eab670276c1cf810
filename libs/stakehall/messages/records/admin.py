"""What is stored for the admin's desk: the trail, the password, bans, addresses and edited settings."""

from stakehall.engine import Json
from stakehall.messages.base import Notice, Record, Versioned

TRAIL_SUBJECT = "trail"

Written = str | list[str] | None
"""A value as a yml file would give it."""


class AdminAction(Record):
    """Stored before the action is taken, so it shows what was asked and not that it succeeded."""

    admin: str
    """How the admin got in: `token` or `password`."""
    action: str
    facts: Json


class AdminPassword(Versioned):
    hash: str
    epoch: int
    """Rises with each new password, which ends every login made before."""


class Ban(Versioned):
    """Of an account, an address or both."""

    player: str | None = None
    address: str | None = None
    reason: str
    at: int
    until: int | None = None
    """None is for ever."""


class LastAddress(Versioned):
    address: str
    at: int


class AddressChanged(Notice):
    player: str


class Edits(Versioned):
    """What the admin has set over the hall's settings, or over one game's config."""

    values: dict[str, Written]
    """By key, with a dot after each heading."""


def spell_time_left(left_ms: int | None) -> str:
    """Of a ban, like `2d 4h 7s`, or `ever`."""
    if left_ms is None:
        return "ever"
    seconds, parts = max(1, -(-left_ms // 1000)), []
    for unit, size in (("d", 86_400), ("h", 3600), ("m", 60), ("s", 1)):
        count, seconds = divmod(seconds, size)
        parts += [f"{count}{unit}"] if count else []
    return " ".join(parts)
