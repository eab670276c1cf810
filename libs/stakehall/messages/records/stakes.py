"""Requests to the wallet. Each has a subject: the match, pool, account or correction that it is about."""

from typing import Annotated, Any, Literal

from pydantic import Field

from stakehall.engine.places import places_from_winners
from stakehall.messages.amounts import AdminReason, BasisPoints, Chips, Player, Pledge, SignedChips
from stakehall.messages.base import Message, Record
from stakehall.messages.names import token
from stakehall.messages.records.pools import PoolRequest, TournamentTag
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.records.room_stakes import RoomRequest

MATCH_SUBJECT = "stakes.match."
ADJUSTMENT_SUBJECT = "stakes.adjustment."
REPAIR_SUBJECT = "stakes.repair."


def match_subject(match: str) -> str:
    return MATCH_SUBJECT + match


def account_subject(player: str) -> str:
    return f"stakes.account.{token(player)}"


def reversal_subject(match: str, hand: int | None = None) -> str:
    return f"stakes.reversal.{match}" + ("" if hand is None else f".{hand}")


def adjustment_subject(adjustment_id: str) -> str:
    return ADJUSTMENT_SUBJECT + token(adjustment_id)


class Granted(Message):
    """A new account's chips: always request 1 of its subject."""

    type: Literal["granted"] = "granted"
    player: Player
    chips: Chips


class ToppedUp(Message):
    """For a player with no chips and none staked, at least a day after their last."""

    type: Literal["topped_up"] = "topped_up"
    player: Player
    chips: Chips


class AccountClosed(Message):
    """The account is erased. Its chips go to the house, and none is ever posted to it again."""

    type: Literal["account_closed"] = "account_closed"
    player: Player


class MatchProposed(Message):
    """Hold every player's stake, or none: always request 1 of its subject."""

    type: Literal["match_proposed"] = "match_proposed"
    game: str = Field(max_length=32)
    table: str = Field(max_length=64)
    """The lobby table that it comes from. Empty in a tournament."""
    players: tuple[Player, ...] = Field(min_length=1, max_length=64)
    stake: Chips
    fee_bps: BasisPoints
    """The hall's share of a pot that is won, in hundredths of a percent."""
    options: dict[str, Any]
    """The host's."""
    privacy: Privacy | None = None
    tournament: TournamentTag | None = None
    pledges: dict[Player, Pledge] | None = Field(None, max_length=64)


class StakeAdded(Message):
    """Hold the same stake from a late player."""

    type: Literal["stake_added"] = "stake_added"
    player: Player


class StakeReturned(Message):
    """A late player could not be dealt in after all."""

    type: Literal["stake_returned"] = "stake_returned"
    player: Player


class MatchEnded(Message):
    """Names no amounts: the wallet works them out from what it holds."""

    type: Literal["match_ended"] = "match_ended"
    players: tuple[Player, ...] = Field(max_length=64)
    """By seat."""
    winners: tuple[int, ...] = Field(max_length=64)
    reason: str = Field(max_length=200)
    called_off: bool
    note: AdminReason | None = None
    """The admin's words, if the admin called it off."""
    idle: tuple[int, ...] | None = Field(None, max_length=64)
    """The seats of people who were asked to move and never did. With any, the match is not rated."""
    moves: int | None = None
    """How many had been made, resignations included, if a resignation ended the match."""
    places: tuple[int, ...] | None = Field(None, max_length=64)
    """By seat. None if it was called off, or played under `hall_rules` 1."""
    next_pledges: dict[Player, Pledge] | None = Field(None, max_length=64)
    """Each player's pledge that is still unspent, for their next match in a tournament."""

    @property
    def seat_places(self) -> tuple[int, ...]:
        """The places of any match: those that its winners imply if none are stored. Empty if called off."""
        return () if self.called_off else self.places or places_from_winners(self.winners, len(self.players))


class MatchReversed(Message):
    """The admin undoes a settlement: always request 1 of its subject, so it happens once."""

    type: Literal["match_reversed"] = "match_reversed"
    match: str = Field(max_length=64)
    settlement: str = Field(max_length=64)
    """The `hash` of the ledger entry that settled the match."""
    gains: dict[Player, SignedChips] = Field(max_length=64)
    """What each player won by it, or below zero lost. Bots are left out: they play for the house."""
    fee: Chips
    reason: AdminReason
    hand: int | None = None
    """Which hand, if `match` is a room."""
    lent: dict[Player, Chips] | None = Field(None, max_length=64)
    """What each player lost of the house's free stacks. It is left out of `gains`, so the house gets it."""


class Adjusted(Message):
    """The admin moves chips from the house to a player, or below zero back: request 1 of its subject."""

    type: Literal["adjusted"] = "adjusted"
    player: Player
    chips: SignedChips
    reason: AdminReason


class Repaired(Message):
    """What `stakehall repair` found lost, and did about it. It moves no chips."""

    type: Literal["repaired"] = "repaired"
    what: str = Field(max_length=500)
    match: str | None = Field(None, max_length=64)
    """The match or room whose log was cut short, if it is about one."""
    requests: int | None = None
    """How many requests the log still has. Its next one follows those. None if it ended with no log."""
    tournament: str | None = Field(None, max_length=64)
    """The tournament whose log was given up, if it is about one."""


Request = Annotated[
    Granted
    | ToppedUp
    | AccountClosed
    | MatchProposed
    | StakeAdded
    | StakeReturned
    | MatchEnded
    | MatchReversed
    | Adjusted
    | Repaired
    | RoomRequest
    | PoolRequest,
    Field(discriminator="type"),
]


class WalletRequest(Record):
    """`n` counts a match's, room's or pool's requests, and is 1 for any other."""

    prev: str = ""
    """Only format 1 chains the requests of a subject. Now the ledger's pages hold their order."""
    request: Request
    commit: str | None = None
    """The hash of the match's commit that made the request."""
