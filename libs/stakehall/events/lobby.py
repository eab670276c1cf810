"""The LOBBY stream: one subject for each table, whose every record holds the table as it then stood."""

from typing import Literal

from stakehall.engine import Json
from stakehall.events.base import Message, Record


def lobby_subject(table: str) -> str:
    return f"lobby.{table}"


class Table(Message):
    id: str
    state: Literal["open", "starting", "playing", "ended", "closed"]
    game: str
    host: str
    stake: int
    seats: int
    players: tuple[str, ...]
    invited: tuple[str, ...] = ()
    options: Json
    opened_at: int
    expires_at: int | None = None
    starts_at: int | None = None
    match: str | None = None


Change = Literal["opened", "joined", "left", "filled", "started", "declined", "expired"]


class TableChange(Record):
    change: Change
    table: Table
    """While it is starting, its `match` is the id that has been proposed."""
    batch: int | None = None
    """Once it has started: the ledger batch that holds the stakes."""
