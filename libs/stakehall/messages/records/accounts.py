"""Accounts, logins and sign-up codes, which are in the `accounts` registry, and what buckets keep of them."""

import secrets

from pydantic import Field

from stakehall.messages.base import Versioned
from stakehall.messages.names import is_bot_account
from stakehall.messages.records.registry import RegistryEntry


class Account(RegistryEntry):
    """Stored under its id."""

    kind = "account"
    erasable = frozenset(
        {"name", "password_hash", "data_key", "country", "avatar", "theme", "language", "blocked", "muted"}
    )

    id: str
    """What every log calls this player. An account from format 1 has the name that it had then."""
    name: str
    created_at: int
    password_hash: str | None = None
    """None for an account that only the admin can get tokens for."""
    guest: bool = False
    """A guest has no password and no grant. Signing up makes it False, and keeps the id."""
    epoch: int = 0
    """Raising it ends every login made before."""
    password_reset_at: int | None = None
    """When the admin last reset the password. Nothing clears it, or the admin could."""
    password_reset_epoch: int | None = None
    """The epoch that this began."""
    granted: bool = False
    """Whether the wallet is known to have its starting chips. Until then, the gateways keep asking."""
    country: str | None = None
    avatar: str | None = None
    theme: str | None = None
    language: str | None = None
    data_key: str = Field(default_factory=lambda: secrets.token_hex(32), repr=False)
    """Encrypts the player's chat and addresses: see store/encryption.py."""
    blocked: tuple[str, ...] = ()
    """The ids of those who may not invite this player."""
    muted: tuple[str, ...] = ()
    """The ids of those whose chat this player does not get."""

    @property
    def bot(self) -> bool:
        return is_bot_account(self.id)


class ErasedAccount(RegistryEntry):
    """Stored under the id that the account had. With it, a closing that the ledger loses is booked again."""

    kind = "erased"

    at: int


class Login(RegistryEntry):
    """Stored under the SHA-256 of its token. The token itself is stored nowhere."""

    kind = "login"

    player: str
    epoch: int
    expires_at: int
    has_set_password: bool = False
    """Whether the present password was set with this token."""


class SignUpCode(RegistryEntry):
    """Stored under the SHA-256 of its letters and digits."""

    kind = "sign_up_code"
    erasable = frozenset({"code"})

    code: str
    uses: int
    """How many accounts it may make."""
    used: int = 0
    created_at: int
    expires_at: int
    revoked: bool = False


class LinkRenewal(RegistryEntry):
    """A private match has a new link for watching. Stored under the SHA-256 of the key in the match's log."""

    kind = "link_renewal"

    suffix: str
    """The new link's key is that key, and then this."""


class LastVisit(Versioned):
    at: int


class RecentHits(Versioned):
    """What one caller has used of one rate."""

    hits: list[tuple[int, int]]
    """Each is a time and a count, the oldest first."""


class UsualOrigins(Versioned):
    """The addresses and devices from which an account's right password has come."""

    seen: dict[str, int]
    """The hash of each, and when it last came."""
