"""Accounts and logins: entries of the `accounts` registry, and what guards them, which is kept in buckets."""

from stakehall.messages.base import Versioned
from stakehall.messages.records.registry import RegistryEntry


class Account(RegistryEntry):
    """Stored under its id."""

    kind = "account"
    erasable = frozenset({"name", "password_hash", "country", "avatar", "theme", "language"})

    id: str
    """What every log calls this player. An account from format 1 has the name that it had then."""
    name: str
    created_at: int
    password_hash: str | None = None
    """None for an account that only the admin can get tokens for."""
    epoch: int = 0
    """Raising it ends every login made before."""
    granted: bool = False
    """Whether the wallet is known to have its starting chips. Until then, the gateways keep asking."""
    country: str | None = None
    avatar: str | None = None
    theme: str | None = None
    language: str | None = None


class Login(RegistryEntry):
    """Stored under the SHA-256 of its token. The token itself is stored nowhere."""

    kind = "login"

    player: str
    epoch: int
    expires_at: int
    has_set_password: bool = False
    """Whether the present password was set with this token."""


class RecentHits(Versioned):
    """What one caller has used of one rate."""

    hits: list[tuple[int, int]]
    """Each is a time and a count, the oldest first."""


class UsualOrigins(Versioned):
    """The addresses and devices from which an account's right password has come."""

    seen: dict[str, int]
    """The hash of each, and when it last came."""
