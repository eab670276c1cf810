"""What is stored for the admin's desk: the trail, the password, bans, addresses and edited settings."""

import hashlib

from stakehall.engine import Json
from stakehall.messages.base import Notice, Versioned
from stakehall.messages.names import room_id
from stakehall.messages.records.registry import RegistryEntry

ADMIN_PASSWORD_ID = "admin"

RESET_PASSWORD, OBSERVE_ROOM, DIRECT_ROOM = "reset_password", "observe_room", "direct_room"
POLLS_RECORDED_EVERY_MS = 3_600_000
LOOK_LASTS_MS = {OBSERVE_ROOM: POLLS_RECORDED_EVERY_MS + 60_000, DIRECT_ROOM: 10_000}
"""The actions that show hidden cards, and how long after its line in the trail each may still show them."""

Written = str | list[str] | None
"""A value as a yml file would give it."""


class TrailLine(RegistryEntry):
    """One admin action, under its number. It is stored before the action is taken, which may then fail."""

    kind = "action"
    erasable = frozenset({"facts"})

    n: int
    at: int
    prev: str
    """The `hash` of the line before it; empty in the first."""
    admin: str
    """How the admin got in: `token` or `password`."""
    action: str
    player: str | None = None
    """The id of the account that it is about."""
    match: str | None = None
    """The room whose hidden cards it showed."""
    facts: Json | None = None
    """They have a name under `player` only if there was no such account yet."""
    original_hash: str | None = None
    """In a line from format 1, the SHA-256 of the record that it was."""

    @property
    def hash(self) -> str:
        """It does not cover `facts`, so it holds after they are erased."""
        return self.original_hash or hashlib.sha256(self.without_facts()).hexdigest()

    def without_facts(self) -> bytes:
        """As an export has it. In format 1 a player's id is a name, so there only a reset keeps it."""
        player = None if self.original_hash and self.action != RESET_PASSWORD else self.player
        return self.model_copy(update={"facts": None, "player": player}).encode()


def room_shown_by(action: str, facts: Json) -> str | None:
    """The `match` for a line of the trail."""
    return room_id(str(facts["room"])) if action in LOOK_LASTS_MS and "room" in facts else None


class AdminPassword(RegistryEntry):
    """Stored under ADMIN_PASSWORD_ID."""

    kind = "admin_password"
    erasable = frozenset({"hash"})

    hash: str
    epoch: int
    """Rises with each new password, which ends every login made before."""


class AdminLogin(RegistryEntry):
    """Stored under the SHA-256 of its token."""

    kind = "admin_login"

    epoch: int
    expires_at: int


class Ban(RegistryEntry):
    """Of an account, an address or both. Stored under any id that does not tell the address."""

    kind = "ban"
    erasable = frozenset({"address", "reason"})

    player: str | None = None
    address: str | None = None
    reason: str
    at: int
    until: int | None = None
    """None is for ever."""


class LastAddress(Versioned):
    encrypted: str
    """The address, under the player's key and id."""
    at: int


class AddressChanged(Notice):
    player: str


class Edits(RegistryEntry):
    """What the admin has set over the hall's settings, or over one game's config. Stored under that scope."""

    kind = "edits"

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
