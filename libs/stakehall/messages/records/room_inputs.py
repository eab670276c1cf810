"""The inputs that only a room's log holds."""

from typing import Literal

from pydantic import Field

from stakehall.engine import Json
from stakehall.messages.base import Message
from stakehall.messages.records.room_stakes import RoomRequest


class Unanswered(Message):
    n: int
    at: int
    commit: str
    request: RoomRequest


class Carried(Message):
    """All that the commits before a checkpoint leave behind."""

    is_open: bool = False
    version: int = 0
    moves: int = 0
    hands: int = 0
    turns: tuple[int, ...] = ()
    lost_ms: int = 0
    """The time lost to outages. Countdowns run on Unix time less this."""
    requests: int = 0
    owed: tuple[Unanswered, ...] = ()
    move_ids: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The digests of each recent player's latest move ids, oldest first."""


class Checkpoint(Message):
    """Comes before each hand. The log can be replayed from here with nothing that went before."""

    type: Literal["checkpoint"] = "checkpoint"
    match: str
    game: str
    room: str
    rules_version: int
    rules: Json
    seed: str
    listed: bool
    """Whether the room is to be open."""
    watched: bool
    """Whether a person is watching."""
    carried: Carried
    saved: Json | None = None
    """The game's own state. Without it the room starts empty, and any stacks are released."""


class Seeded(Message):
    """Comes between two hands, if somebody has pledged. The next deck is drawn from it and sealed."""

    type: Literal["seeded"] = "seeded"
    seed: str


class ConnectionChanged(Message):
    """A seated player's first socket has opened, or their last one closed."""

    type: Literal["connection"] = "connection"
    player: str
    connected: bool


class Directed(Message):
    """A command from the admin."""

    type: Literal["directed"] = "directed"
    id: str
    move: str


class Kicked(Message):
    type: Literal["kicked"] = "kicked"
    player: str


class Evicted(Message):
    """The player has been banned from the hall."""

    type: Literal["evicted"] = "evicted"
    player: str


class Pardoned(Message):
    """A kicked player may sit again."""

    type: Literal["pardoned"] = "pardoned"
    player: str


Sanction = Kicked | Evicted | Pardoned
RoomInput = Checkpoint | Seeded | ConnectionChanged | Directed | Sanction
