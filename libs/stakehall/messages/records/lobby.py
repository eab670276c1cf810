"""The lobby's journal. Each record of a table holds the whole table as it then stood."""

import hashlib
from operator import not_
from typing import Any, Literal

import orjson
from pydantic import Field

from stakehall.engine import Json
from stakehall.messages.base import Message, Versioned
from stakehall.messages.naming import BotAccounts
from stakehall.messages.refusals import Refusal

STANDING_NAME = r"[a-z0-9_-]{1,32}"
MAX_STANDING = 100

TABLE_KEY = "table."
"""With the table's id."""
PLACEMENT_KEY = "placement"
PRESENCE_KEY = "presence"


def _revision_of(table: dict[str, Any]) -> str:
    terms = [table.get(name) for name in ("game", "stake", "seats", "options")]
    return hashlib.sha256(orjson.dumps(terms, option=orjson.OPT_SORT_KEYS)).hexdigest()[:12]


Closure = Literal["host_left", "declined", "expired", "removed", "unfunded"]


class Table(Message):
    id: str
    state: Literal["open", "starting", "playing", "ended", "closed"]
    game: str
    host: str | None = Field(None, description="Null at a standing table and in a quick match.")
    stake: int
    seats: int
    players: tuple[str, ...]
    bot_accounts: BotAccounts = ()
    pledges: tuple[str | None, ...] = Field(
        (), exclude_if=not_, description="In the order of `players`. Left out if nobody has pledged."
    )
    invited: tuple[str, ...] = ()
    declined: tuple[str, ...] = Field((), description="Those of the invited who have said no.")
    open_seats: bool = Field(False, description="Whether anyone may take a seat that no invitation needs.")
    private: bool = Field(False, description="Whether it and its match are hidden from everyone else.")
    away: tuple[str, ...] = Field((), description="Seated players who have left. The start waits for them.")
    options: Json
    revision: str = Field(
        default_factory=_revision_of, description="Changes with the game, stake, seats or options."
    )
    opened_at: int
    expires_at: int | None = None
    starts_at: int | None = None
    match: str | None = None
    standing: str | None = Field(None, description="Its name, if it is a standing table.")
    rematch_of: str | None = None
    first: Literal["host", "rival"] | None = Field(None, description="In a rematch, who starts this time.")
    cause: Closure | None = Field(None, description="Why it has closed, if it has.")

    @property
    def is_for_anyone(self) -> bool:
        """Whether it takes no invitation to sit here."""
        return bool(self.standing or (self.host and not self.invited and not self.rematch_of))

    @property
    def is_listed(self) -> bool:
        return self.is_for_anyone and not self.private

    @property
    def pledges_by_player(self) -> dict[str, str]:
        return {player: pledge for player, pledge in zip(self.players, self.pledges, strict=False) if pledge}

    @property
    def awaited(self) -> tuple[str, ...]:
        """Those who are invited and have not answered."""
        return tuple(each for each in self.invited if each not in self.players and each not in self.declined)


def no_such_table() -> Refusal:
    return Refusal("not_found", "there is no such table", cause="no_such_table")


Change = Literal[
    "opened",
    "joined",
    "left",
    "filled",
    "started",
    "declined",
    "expired",
    "turned_down",
    "removed",
    "waiting",
]
"""The wallet declines a proposal; a player turns down an invitation; `waiting` changes who is away.

A player who joins again with another pledge has `joined`.
"""


class TableChange(Versioned):
    at: int
    change: Change
    table: Table
    """While it is starting, its `match` is the id that has been proposed."""
    batch: int | None = None
    """Once it has started: the ledger batch that holds the stakes."""


class StandingTerms(Versioned):
    """What a standing table opens with each time."""

    game: str
    stake: int
    seats: int
    options: Json


class Placement(Versioned):
    """The admin places a standing table, or with no terms removes one."""

    name: str
    terms: StandingTerms | None = None


class SavedPresence(Versioned):
    """Of the waiting players who have had a socket, so that a restart does not take them for programs."""

    present: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
