"""What a tournament asks of the wallet. Its pool has a hold for each entrant. A free one asks nothing."""

from typing import Literal

from pydantic import Field

from stakehall.messages.amounts import AdminReason, BasisPoints, Chips, Player, SignedChips
from stakehall.messages.base import Message

POOL_SUBJECT = "stakes.tournament."
"""With the tournament's id."""

_MOST_HOLDS = 1024


class TournamentTag(Message):
    """Says which tournament a match is of."""

    id: str = Field(max_length=64)
    name: str = Field(max_length=200)
    round: int


class PoolOrder(Message):
    """It names its tournament and the game, so that a statement needs only the ledger."""

    name: str = Field(max_length=200)
    game: str = Field(max_length=32)


class EntryHeld(PoolOrder):
    type: Literal["entry_held"] = "entry_held"
    player: Player
    chips: Chips


class EntryReturned(PoolOrder):
    """The player has left before the start."""

    type: Literal["entry_returned"] = "entry_returned"
    player: Player


class PoolReturned(PoolOrder):
    """The tournament is called off, and every entry goes back."""

    type: Literal["pool_returned"] = "pool_returned"
    note: AdminReason | None = None
    """The admin's words, if the admin called it off."""


class PoolPaid(PoolOrder):
    """Declined unless the prizes go to entrants, and add up to all the entries less the fee."""

    type: Literal["pool_paid"] = "pool_paid"
    prizes: dict[Player, Chips] = Field(max_length=_MOST_HOLDS)
    fee_bps: BasisPoints
    private: bool = False


class PrizesReversed(PoolOrder):
    """The admin undoes the payout. The books have forgotten it, so an audit checks these amounts."""

    type: Literal["prizes_reversed"] = "prizes_reversed"
    gains: dict[Player, SignedChips] = Field(max_length=_MOST_HOLDS)
    """Each entrant's prize less their entry, unless that is 0."""
    fee: Chips
    reason: AdminReason


PoolRequest = EntryHeld | EntryReturned | PoolReturned | PoolPaid | PrizesReversed
