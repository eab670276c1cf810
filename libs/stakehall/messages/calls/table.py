"""What the table service is asked, and what it announces."""

from typing import Generic

from stakehall.engine import Json
from stakehall.messages.base import A, Call, Message, Notice
from stakehall.messages.names import partition_of
from stakehall.messages.snapshots import EncodedSnapshot, Verbatim


class TableCall(Call[A], Generic[A]):
    match: str

    @property
    def address(self) -> str:
        return f"table.{partition_of(self.match)}"


class Look(TableCall[EncodedSnapshot]):
    viewer: str


class Move(TableCall[EncodedSnapshot]):
    """Answered once the move is stored."""

    player: str
    id: str
    move: str
    turn: int | None = None


class Steps(TableCall[Verbatim]):
    """Answered with a History: every snapshot after version `after`, as the viewer saw it."""

    viewer: str
    after: int = 0


class MatchTerms(Message):
    """What a match is played under. None of it is secret, and none of it changes."""

    game: str
    rules: Json
    rules_version: int = 1
    hall_rules: int = 1
    stake: int
    fee_percent: float
    started_at: int


class AskTerms(TableCall[MatchTerms]):
    pass


class Begun(Message):
    batch: int
    """The ledger batch that holds the stakes, or that declined to."""
    declined: str | None = None
    short: tuple[str, ...] = ()


class Begin(TableCall[Begun]):
    """Opens a proposed match as soon as the wallet holds its stakes."""

    proposed_seq: int | None = None
    """Where in STAKES the proposal has just been stored. It spares the table two reads."""


class JoinLate(TableCall[EncodedSnapshot]):
    """Answered once the player is dealt in."""

    player: str
    seats: int
    """The most that the lobby table was opened for."""


class CallOff(TableCall[EncodedSnapshot]):
    reason: str
    note: str | None = None
    """The admin's words."""


class Ticked(Message):
    again_in_ms: int


class Tick(TableCall[Ticked]):
    """Does whatever is owed. It may come twice, early or late."""


class DueSooner(Notice):
    """A match needs its tick before the time that the clock was last given."""

    match: str
    in_ms: int


class PartitionTaken(Notice):
    """Its last holder may have stored commits that nobody heard of."""

    partition: int
