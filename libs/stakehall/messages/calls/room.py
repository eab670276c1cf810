"""What the table service is asked about rooms only. Look, Move, Steps and AskTerms work on them too."""

from pydantic import Field

from stakehall.engine import Json
from stakehall.messages.base import Done, Message, Notice
from stakehall.messages.calls.table import TableCall
from stakehall.messages.records.room_inputs import Directed, Sanction
from stakehall.messages.snapshots import EncodedSnapshot, Verbatim

RENEWAL_MS = 2000
"""How often a gateway says who is there."""


class Observe(TableCall[EncodedSnapshot]):
    """The admin's snapshot, with every player's secrets."""


class Direct(TableCall[EncodedSnapshot]):
    """Answered with the admin's snapshot, once any chips that it needs have come."""

    command: Directed


class Impose(TableCall[Done]):
    sanction: Sanction
    message: str = ""
    """For a player who is kicked. It is not in the room's log, nor in any export."""


class Sitter(Message):
    seat: int
    player: str
    stack: int = Field(description="The chips in front of them now, less any bets of the hand in play.")


class Occupancy(Message):
    is_open: bool
    seats: int
    sitters: list[Sitter]


class AskOccupancy(TableCall[Occupancy]):
    pass


class Expected(Notice):
    """The people whose sockets a room wants to hear of."""

    match: str
    players: tuple[str, ...]


class Attend(TableCall[Expected]):
    """One gateway's word on who is there. It lapses unless it is renewed."""

    gateway: str
    players: tuple[str, ...]
    watched: bool


class PlayedHand(Message):
    hand: int
    at: int = Field(description="When it ended.")
    recap: Json = Field(description="The game's own: the player's cards, the board, and what they won.")


class PlayedHands(Message):
    hands: list[PlayedHand] = Field(description="The latest first.")


class AskHands(TableCall[PlayedHands]):
    player: str


class ReplayHand(TableCall[Verbatim]):
    """Answered with a History of that hand, as the viewer saw it."""

    viewer: str
    hand: int


class Happening(Message):
    version: int
    at: int
    players: list[str | None] = Field(description="Who had each seat then.")
    events: list[Json]


class Happenings(Message):
    steps: list[Happening]


class AskLog(TableCall[Happenings]):
    """The latest events that the viewer may know of."""

    viewer: str
    after: int = 0
