"""What the table service is asked, and what it announces."""

from typing import Generic

from pydantic import Field

from stakehall.engine import Json
from stakehall.engine.terms.play_terms import USUAL_TERMS, PlayTerms
from stakehall.messages.base import A, Call, Done, Message, Notice
from stakehall.messages.names import partition_of
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.pools import TournamentTag
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, Verbatim


class TableCall(Call[A], Generic[A]):
    match: str

    @property
    def address(self) -> str:
        return f"table.{partition_of(self.match)}"


class Look(TableCall[EncodedSnapshot]):
    viewer: str
    watch: bool = False
    """Also push each later snapshot to the caller, until the match ends or its partition is taken again."""
    has_version: int = 0
    """If that is still the present version, the answer is empty, and a sleeping match is not loaded."""


class Unwatch(TableCall[Done]):
    viewer: str


class Move(TableCall[EncodedSnapshot]):
    """Answered once the move is stored."""

    player: str
    id: str
    move: str
    turn: int | None = None
    pledge: str | None = None
    """Beside a room's `sit`."""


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
    play: PlayTerms = USUAL_TERMS
    stake: int
    fee_percent: float
    started_at: int
    private: bool = False
    tournament: TournamentTag | None = None


class AskTerms(TableCall[MatchTerms]):
    viewer: str = SPECTATOR


class MatchAccess(Message):
    private: bool
    key: str | None
    """That of a private match's link, for its players and the admin."""


class WatchLink(Message):
    url: str = Field(description="Opens the match on the page.")
    key: str | None = Field(description="Send it as `key` to see a private match. Null for a public one.")


class AskAccess(TableCall[MatchAccess]):
    """Refused, like every question about a private match, unless the viewer may see it."""

    viewer: str


class Starter(Message):
    player: str | None
    """None in a game that nobody starts, or before that is drawn."""


class AskStarter(TableCall[Starter]):
    """Who went first, so that a rematch can give the start to another."""


class LotShare(Message):
    share: str


class AskLotShare(TableCall[LotShare]):
    """What a finished match gives to its tournament's lot."""


class PresentTurn(Message):
    to_act: tuple[str, ...] = ()
    """Players."""
    deadline: int | None = None
    """As a spectator is shown it."""


class AskTurn(TableCall[PresentTurn]):
    """Who is to move, and by when. Unlike a look, it seldom has to load a match that waits long."""


class Begin(TableCall[Done]):
    """Opens a match whose stakes the wallet holds."""

    escrow: Escrow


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
    is_over: bool


class Tick(TableCall[Ticked]):
    """Opens the match if it has no log, and does whatever is due. It may come twice, early or late."""


class PartitionTaken(Notice):
    """Its watches are gone, and its last holder may have stored commits that nobody heard of."""

    partition: int
