"""A match's log: one commit for each input to it."""

from typing import Annotated, Literal

from pydantic import Field

from stakehall.engine import Event, Json, Result
from stakehall.engine.terms.play_terms import PlayTerms
from stakehall.messages.amounts import Pledge
from stakehall.messages.base import Message, Record
from stakehall.messages.names import partition_of
from stakehall.messages.records.pools import TournamentTag
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.records.room_inputs import RoomInput
from stakehall.messages.records.stakes import Request

HALL_RULES = 3
"""The `hall_rules` of a new match."""


MATCH_KEY = "match."
"""In a partition's journal, a commit's key is this and the match id."""


def commit_subject(match: str) -> str:
    """What an export lists a match's commits under."""
    return f"matches.{partition_of(match)}.{match}"


class Opened(Message):
    """Everything that the match will ever be played by, so that no later setting can touch it."""

    type: Literal["opened"] = "opened"
    match: str
    game: str
    rules_version: int
    hall_rules: int = 1
    """The version of the rules that the hall adds to every game. Version 2 has absence and places.

    Version 3 has the shuffle, and shows the seed of a game of chance however it ends.
    """
    rules: Json
    play: PlayTerms | None = None
    """What its table chose besides the game's rules, if anything."""
    players: tuple[str, ...]
    stake: int
    fee_bps: int
    seed: str
    batch: int
    """The ledger batch that holds the stakes."""
    privacy: Privacy | None = None
    tournament: TournamentTag | None = None
    pledges: tuple[Pledge | None, ...] | None = None
    """By seat, if anyone pledged."""
    seed_source: str | None = None
    """With pledges: the text whose SHA-256 is the seed."""
    salt: str | None = None
    """Never shown, where the seed will be. So a receipt's hash confirms no guess at a secret move."""

    @property
    def pledges_by_player(self) -> dict[str, str] | None:
        """As the match's proposal has them."""
        return {
            who: each for who, each in zip(self.players, self.pledges or (), strict=False) if each
        } or None


class Moved(Message):
    type: Literal["moved"] = "moved"
    player: str
    id: str
    """The client's own, by which a retry finds its move."""
    move: str
    pledge: str | None = None
    """Beside a room's `sit`."""


class Expired(Message):
    """A deadline passed."""

    type: Literal["expired"] = "expired"


class OutageEnded(Message):
    """The hall is back from an outage."""

    type: Literal["resumed"] = "resumed"
    lost_ms: int | None = Field(None, ge=0)
    """The time that it took.

    Format 1 has none: all since the last commit is lost, and any turn starts afresh.
    """


class JoinAsked(Message):
    type: Literal["join_asked"] = "join_asked"
    player: str


class Answered(Message):
    """What the wallet did about one of this match's requests."""

    type: Literal["answered"] = "answered"
    request: int
    batch: int
    declined: str | None = None
    chips: int = 0
    """What it moved into this match's escrow; below zero, out of it."""
    free: int | None = None
    """Of those chips, the house's free stack, if it gave one in a room."""


class Stopped(Message):
    type: Literal["called_off"] = "called_off"
    reason: str
    note: str | None = None
    """The admin's words."""


Input = Annotated[
    Opened | Moved | Expired | OutageEnded | JoinAsked | Answered | Stopped | RoomInput,
    Field(discriminator="type"),
]


class Commit(Record):
    """An input, and all that it caused. Replay runs the inputs again and must get the rest."""

    input: Input
    events: list[Event]
    due: int | None = None
    """When the next deadline is, a secret one included."""
    requests: tuple[Request, ...] | None = None
    result: Result | None = None
    hand: int | None = None
    """In a room, how many hands have been dealt. The first commit to reach a number begins that hand."""
    checkpoint: int | None = None
    """In a room, the number of the latest commit that is a checkpoint."""
