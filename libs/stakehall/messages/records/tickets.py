"""The quick-match queue. Each of its records in the lobby's journal holds the tickets that changed."""

from operator import not_
from typing import Literal

import orjson
from pydantic import Field

from stakehall.engine import Json
from stakehall.engine.terms.play_terms import LONG_TURN_MS
from stakehall.messages.base import Message, Versioned
from stakehall.messages.naming import IsBotAccount

TICKETS_KEY = "tickets"


Line = tuple[str, int, int, bytes]
"""A game, a stake, a number of seats, and options as JSON."""

Withdrawal = Literal["other_match", "logged_out"]


class Ticket(Message):
    id: str
    state: Literal["waiting", "paired", "matched", "cancelled", "expired", "unfunded"] = Field(
        description="`paired` lasts while the stakes are taken; `unfunded` no longer had the stake by then."
    )
    player: str
    bot: IsBotAccount = False
    game: str
    stake: int
    seats: int
    options: Json = Field({}, description="Those that differ from the usual, each spelt in one way.")
    pledge: str | None = Field(None, exclude_if=not_, description="Left out if there is none.")
    rating: int
    queued_at: int
    expires_at: int
    table: str | None = None
    match: str | None = None
    cause: Withdrawal | None = Field(None, description="Why the hall has withdrawn it, if it has.")

    @property
    def is_over_days(self) -> bool:
        """Only a ticket for such a game waits this long: `ticket_lifetime` is 30 minutes at most."""
        return self.expires_at - self.queued_at >= LONG_TURN_MS

    @property
    def line(self) -> Line:
        """Only tickets in the same line are paired."""
        return self.game, self.stake, self.seats, orjson.dumps(self.options)


class TicketChanges(Versioned):
    """A party's tickets are paired in one record, so all of them are or none is."""

    tickets: tuple[Ticket, ...]
