"""What Web Push stores: the hall's key and the subscriptions in the registry, and marks in a bucket."""

from pydantic import Field

from stakehall.messages.base import Message, Versioned
from stakehall.messages.records.registry import RegistryEntry


class VapidKey(RegistryEntry):
    """The hall's only one, by which push services know it. Browsers tie their subscriptions to it."""

    kind = "vapid_key"
    erasable = frozenset({"private"})

    private: str = Field(repr=False)
    public: str
    """Both are P-256, in base64url."""


class PushSubscription(RegistryEntry):
    """Stored under the id of the login that asked for it, and ended with that login."""

    kind = "push_subscription"
    erasable = frozenset({"endpoint", "p256dh", "auth", "language", "site"})

    player: str
    created_at: int
    endpoint: str = Field(repr=False)
    p256dh: str = Field(repr=False)
    auth: str = Field(repr=False)
    language: str | None = None
    """The device's, for a player whose profile has none."""
    site: str
    """The host name at which the player reached the hall."""


class PlayerTurn(Message):
    """One player's turn in a match or room. Its spectators know all of this."""

    match: str
    game: str
    room: str | None = None
    player: str
    number: int
    """The `turn` of the player's snapshot."""
    version: int
    at: int
    deadline: int | None = None


class PushMark(Versioned):
    """The last thing that a player was told about one match or table. The gateway that stores it sends it."""

    turn: PlayerTurn | None = None
    """None for an invitation."""
    is_done: bool = False
    """The turn has had its reminder, or has ended."""
