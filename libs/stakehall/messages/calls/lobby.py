"""What matchmaking is asked."""

import zlib
from collections.abc import Callable
from operator import not_
from typing import Generic, Literal, Self

from pydantic import Field

from stakehall.engine import Json
from stakehall.engine.bot import Level
from stakehall.messages.amounts import Pledge
from stakehall.messages.base import A, Call, Done, Message
from stakehall.messages.calls.tournaments import TournamentSummary
from stakehall.messages.names import home_among, shard_of
from stakehall.messages.naming import BotAccounts
from stakehall.messages.records.lobby import StandingTerms, Table
from stakehall.messages.records.pools import TournamentTag
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.snapshots import SPECTATOR

SERVICE = "matchmaking"


class LobbyCall(Call[A], Generic[A]):
    via: int = 0
    """The shard that a gateway sends it to. If that is the wrong one, it passes the call on."""
    shard: int | None = None
    """Set by a shard that asks another, which then answers for itself alone."""

    @property
    def address(self) -> str:
        return f"{SERVICE}.{self.via if self.shard is None else self.shard}"

    def home(self, shards: int) -> int | None:
        """The shard that must take it, if only one can."""
        return None

    def routed(self, shares: Callable[[str], int]) -> Self:
        if self.shard is not None or (shards := shares(SERVICE)) <= 1:
            return self
        if (home := self.home(shards)) is None or home >= shards:
            home = zlib.crc32(self.encode()) % shards
        return self.model_copy(update={"via": home})


class Opening(LobbyCall[A], Generic[A]):
    """Opens a table or takes a ticket."""

    @property
    def owner(self) -> str:
        """Whose home it goes into."""
        raise NotImplementedError

    @property
    def repeat_key(self) -> str:
        """The same in a repeat of the call. The id of what it opens is made from it."""
        raise NotImplementedError

    @property
    def may_be_repeated(self) -> bool:
        return True

    def home(self, shards: int) -> int:
        return home_among(shards, self.owner)


class OpeningWithId(Opening[A], Generic[A]):
    id: str
    """The owner's own, or else one that the gateway drew. The same one gives the same table or ticket."""
    is_new: bool = False
    """Whether the gateway drew it, so that nothing from long ago can have it."""

    @property
    def repeat_key(self) -> str:
        return f"{self.owner} {self.id}"

    @property
    def may_be_repeated(self) -> bool:
        return not self.is_new


class LobbyTableCall(LobbyCall[Table]):
    table: str

    def home(self, shards: int) -> int:
        return shard_of(self.table)


class TicketCall(LobbyCall[Ticket]):
    ticket: str
    player: str

    def home(self, shards: int) -> int:
        return shard_of(self.ticket)


class StandingCall(LobbyCall[A], Generic[A]):
    def home(self, shards: int) -> int:
        return 0


class OpenTable(OpeningWithId[Table]):
    host: str
    game: str
    stake: int
    seats: int
    invite: tuple[str, ...]
    open_seats: bool = False
    private: bool = False
    bots: int = 0
    level: Level = "normal"
    options: Json
    pledge: Pledge | None = None

    @property
    def owner(self) -> str:
        return self.host


class FindTable(LobbyTableCall):
    viewer: str = SPECTATOR


class JoinTable(LobbyTableCall):
    """The join that fills a table is answered once its match has started."""

    player: str
    revision: str | None = None
    """That of the terms which the player saw."""
    pledge: Pledge | None = None


class LeaveTable(LobbyTableCall):
    player: str


class StartTable(LobbyTableCall):
    """The host starts with those who are there."""

    player: str


class SeatBot(LobbyTableCall):
    player: str
    count: int
    """How many bots the table is to have in all, so that asking twice seats no more."""
    level: Level = "normal"


class DeclineTable(LobbyTableCall):
    player: str


class Rematch(Opening[Table]):
    """The first to ask hosts it, and the others who ask are seated there."""

    match: str
    player: str
    may_invite: bool = True
    """False if a rival has blocked this player, or has no account now. They may still accept an offer."""
    pledge: Pledge | None = None

    @property
    def owner(self) -> str:
        """A rematch has one table, whoever asks first."""
        return self.match

    @property
    def repeat_key(self) -> str:
        return f"hall:rematch {self.match}"


class Withdraw(LobbyCall[Done]):
    """Takes back all of a player's waiting tickets and seats at open tables."""

    player: str
    but_over_days: bool = False
    """Whether those for games over days stay, since the player can come back in time."""


class TableList(Message):
    tables: list[Table]
    total: int = Field(description="How many fit the filter, which may be more than are listed.")


class ListTables(LobbyCall[TableList]):
    game: str | None = None
    min_stake: int = 0
    max_stake: int | None = None
    seats: int | None = None
    standing: bool | None = None
    limit: int


class LiveMatch(Message):
    match: str
    game: str
    table: str
    stake: int
    players: tuple[str, ...]
    bot_accounts: BotAccounts = ()
    started_at: int
    private: bool = False
    tournament: TournamentTag | None = None


class MatchList(Message):
    matches: list[LiveMatch]
    total: int = Field(description="How many fit the filter, which may be more than are listed.")


class ListMatches(LobbyCall[MatchList]):
    viewer: str = SPECTATOR
    game: str | None = None
    match: str | None = None
    limit: int


class Waiting(Message):
    game: str
    stake: int
    seats: int
    options: Json = Field({}, exclude_if=not_, description="Left out on the usual terms.")
    tickets: int


class Overview(Message):
    tables: list[Table]
    matches: list[LiveMatch]
    queues: list[Waiting]


class AskOverview(LobbyCall[Overview]):
    pass


class OwnMatch(LiveMatch):
    your_turn: bool | None = Field(None, description="Null if the match did not answer in time.")
    deadline: int | None = Field(None, description="When the present turn runs out, whoever's it is.")


class Engagements(Message):
    """All that one player has going on."""

    tables: list[Table] = Field(description="Where they sit, waiting for the start.")
    invitations: list[Table] = Field(description="Not yet answered; offers of a rematch too.")
    tickets: list[Ticket]
    matches: list[OwnMatch]
    tournaments: list[TournamentSummary] = Field(
        [], description="Those not yet over that they organise, have entered or are invited to."
    )


class AskEngagements(LobbyCall[Engagements]):
    player: str


class TakeTicket(OpeningWithId[Ticket]):
    player: str
    game: str
    stake: int
    seats: int
    options: Json = Field(default_factory=dict)
    pledge: Pledge | None = None

    @property
    def owner(self) -> str:
        return self.player


class FindTicket(TicketCall):
    pass


class CancelTicket(TicketCall):
    pass


class Parties(Message):
    tables: dict[str, str]
    """By ticket: the table at which its party is gathering."""


class OfferTickets(LobbyCall[Parties]):
    """A shard's waiting tickets, sent again and again to the shard that keeps their lines."""

    sender: int
    tickets: list[Ticket]
    held_back: list[str]
    """The ids of those that may not be paired now."""


class PartyOutcome(Message):
    table: Table
    batch: int
    """A ledger batch that is no earlier than the one with its stakes."""


class SeatTicket(LobbyCall[PartyOutcome]):
    """A ticket is stored as paired. Answered once its party's table has started or closed.

    A replica that has been deposed may answer with the table as it was before that.
    """

    ticket: Ticket


class StandingTable(Message):
    name: str
    table: str
    game: str
    stake: int
    seats: int
    options: Json
    source: Literal["settings", "admin"]
    problem: str | None = Field(description="Why it is not in the lobby, if it is not.")


class StandingTables(Message):
    tables: list[StandingTable]


class ListStanding(StandingCall[StandingTables]):
    pass


class PlaceStanding(StandingCall[Table]):
    name: str
    terms: StandingTerms


class RemoveStanding(StandingCall[Done]):
    name: str
