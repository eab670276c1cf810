"""What the gateway keeps in its buckets."""

from stakehall.messages.base import Notice, Versioned


class Account(Versioned):
    name: str
    created_at: int
    password_hash: str | None = None
    """None for an account that only the admin can get tokens for."""
    epoch: int = 0
    """Raising it ends every login made before."""
    country: str | None = None
    avatar: str | None = None
    theme: str | None = None
    language: str | None = None


class Login(Versioned):
    """Stored under the SHA-256 of its token. The token itself is stored nowhere."""

    player: str
    epoch: int
    expires_at: int
    has_set_password: bool = False
    """Whether the present password was set with this token."""


class FailedLogins(Versioned):
    """When an account's password was last tried in vain."""

    times: tuple[int, ...]


class UsualOrigins(Versioned):
    """The addresses and devices from which an account's right password has come."""

    seen: dict[str, int]
    """The hash of each, and when it last came."""


class SimilarNames(Versioned):
    """The usernames that share one skeleton."""

    names: tuple[str, ...]


class LoginsChanged(Notice):
    """Some of this player's tokens may no longer hold."""

    player: str
