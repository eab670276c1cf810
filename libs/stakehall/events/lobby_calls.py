"""What matchmaking is asked."""

from typing import Generic

from stakehall.engine import Json
from stakehall.events.base import A, Call
from stakehall.events.lobby import Table


class LobbyCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return "matchmaking"


class OpenTable(LobbyCall[Table]):
    host: str
    id: str | None
    """The host's own. The same one gives the same table."""
    game: str
    stake: int
    seats: int
    invite: tuple[str, ...]
    options: Json


class FindTable(LobbyCall[Table]):
    table: str


class JoinTable(LobbyCall[Table]):
    """The join that fills a table is answered once its match has started."""

    table: str
    player: str


class LeaveTable(LobbyCall[Table]):
    table: str
    player: str


class StartTable(LobbyCall[Table]):
    """The host starts with those who are there."""

    table: str
    player: str


class SeatBot(LobbyCall[Table]):
    table: str
    player: str
    count: int
    """How many bots the table is to have in all, so that asking twice seats no more."""
