"""Flags: play that looks like farming chips or ratings. History finds them, for the admin alone."""

from typing import Literal

from pydantic import Field

from stakehall.messages.base import Message
from stakehall.messages.calls.history import StatementsCall
from stakehall.messages.records.ledger import Posting

MAX_MATCHES_IN_A_FLAG = 200

FlagKind = Literal["new_accounts", "quick_resignations", "all_ins"]


class FlaggedMatch(Message):
    match: str | None
    tournament: str | None = Field(description="In place of `match`, for a tournament's prizes.")
    hand: int | None = Field(description="Which hand, if `match` is a room.")
    game: str
    at: int
    winners: list[str] = Field(description="Those of the flag's players who won it.")
    losers: list[str]
    chips: int = Field(description="What those losers lost to those winners.")


class Flag(Message):
    id: str = Field(description="It changes when the flag gains a match.")
    kind: FlagKind
    players: list[str] = Field(description="The one who gained comes first.")
    chips: int = Field(description="What the first player has won from the others, less what they won back.")
    at: int = Field(description="When its last match ended.")
    total: int = Field(description="How many of its matches have not been reversed.")
    matches: list[FlaggedMatch] = Field(description=f"The newest {MAX_MATCHES_IN_A_FLAG} of them.")


class Flags(Message):
    flags: list[Flag] = Field(description="Newest first.")
    more: bool = Field(description="Older flags did not fit. They show once these are dealt with.")


class ReversedFlag(Message):
    reversed: int = Field(description="How many matches, hands and tournaments.")
    left: int = Field(description="How many more the flag has. Send the request again for those.")
    postings: list[Posting] = Field(description="What each account gained, over all of them.")
    covered: list[Posting] = Field(description="What the house put in for those who had spent their gains.")


class AskFlags(StatementsCall[Flags]):
    now: int
    dismissed: tuple[str, ...] = ()
    only: str | None = None
    """One flag's id. That flag is given even if all its matches have been reversed."""
