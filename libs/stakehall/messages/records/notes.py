"""The records that services keep in their journals for their own use. No export holds them."""

from stakehall.messages.base import Message, Versioned

DAMAGE_KEY = "damage"
BOOKED_KEY = "booked"
OUTAGE_KEY = "outage"
ORIGINS_KEY = "origins"
PLAYED_KEY = "played."
"""With a room's match id, a dot and a player: a line of that player's list of hands."""
KICK_KEY = "kick."
"""With the same: what the admin said when kicking them."""


class DamageNote(Versioned):
    """Its writer found two journals at odds. Nothing starts on this journal until it is repaired."""

    store: str
    what: str


class Receipt(Message):
    """What the wallet did about one request of a match, a room or a pool."""

    match: str
    """For a pool, its tournament."""
    n: int
    batch: int
    hash: str
    """Of the request."""
    declined: str | None = None
    short: tuple[str, ...] | None = None
    chips: int = 0
    """What it moved into the escrow; below zero, out of it."""
    free: int | None = None
    """The chips of a free stack that the house gave."""
    available: dict[str, int] | None = None
    """After a proposal: what each of its players has left."""
    ends_match: bool = False


class Booked(Versioned):
    """In a sender's journal: the wallet has dealt with its requests up to number `through`."""

    through: int
    receipts: tuple[Receipt, ...]


class Origins(Versioned):
    """In a ledger page: where the requests of its batch came from."""

    senders: tuple[tuple[str, int] | None, ...] = ()
    """For each entry, the sender's journal and its number for the request; None for one from a gateway."""
    logs: dict[str, int] = {}  # noqa: RUF012 - pydantic copies it
    """For matches that have ended: the page of their partition's journal that holds the last commit."""
    numbers: dict[str, int] = {}  # noqa: RUF012
    """Written by a repair: the number that each sender goes on from."""


class Outage(Versioned):
    """In a partition's journal: time that its matches did not have. Each takes it up when it next loads."""

    lost_ms: int
    """How far the wall clock moved while play stood still. Below zero if it stepped back."""
    length_ms: int = 0
    """How long service was stopped. It is 0 for a step of the clock."""
    restored: bool = False
    """Whether the hall has gone back to a backup."""


class KickNote(Versioned):
    """What the admin said with a kick."""

    message: str
