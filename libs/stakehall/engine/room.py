"""The class that a room's rules.py extends: an endless game, whose players come and go."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from stakehall.config import STORED, Whole, listed
from stakehall.engine.errors import IllegalMove
from stakehall.engine.events import Json
from stakehall.engine.game import Game
from stakehall.engine.rules import Rules

ROOM_NAME = re.compile(r"[A-Za-z0-9_-]{2,20}")
PLAYER_FIELDS = frozenset({"player", "claimed_by", "dealt"})
"""A room knows people by id. In its views, events and recaps, these fields are shown with names instead."""
BOT_PREFIX = "bot:"
MAX_ROOMS = 50
MAX_SEATS = 9


def _room_name(name: str) -> str:
    if not ROOM_NAME.fullmatch(name):
        raise ValueError(f'"{name[:40]}" is not a room\'s name; write 2 to 20 of A-Z, a-z, 0-9, _ and -')
    return name


RoomName = Annotated[str, AfterValidator(_room_name)]


class RoomRules(Rules):
    default_room: RoomName
    rooms: Annotated[tuple[RoomName, ...], listed, Field(max_length=MAX_ROOMS)]
    seats: Annotated[Whole, Field(ge=2, le=MAX_SEATS)]
    history_hands: Annotated[Whole, Field(ge=1, le=200)]

    @model_validator(mode="after")
    def _each_room_once(self, info: ValidationInfo) -> Self:
        names = {self.default_room.lower(): self.default_room}
        for name in self.rooms:
            if (first := names.setdefault(name.lower(), name)) != name and info.context != STORED:
                raise ValueError(f'rooms: "{name}" is the same room as "{first}"; give it another name')
        return self

    @property
    def seat_counts(self) -> Sequence[int]:
        return range(2, self.seats + 1)


R = TypeVar("R", bound=RoomRules)


class Refused(IllegalMove):
    """A command refused under another of the API's codes."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


@dataclass(frozen=True)
class HouseOffer:
    """The stack that the house gives a player with no chips at all, and how often in 24 hours."""

    chips: int
    a_day: int


@dataclass(frozen=True)
class BuyIn:
    """Asks the wallet for a stack of `most`, or for all that the player has if that is at least `least`."""

    player: str
    least: int
    most: int
    top_up_to: int
    """For a rebuy or an empty wallet, the house first makes all of the player's chips up to this."""
    rebuy: bool
    free: HouseOffer | None = None


@dataclass(frozen=True)
class Funding:
    """The wallet's answer to a BuyIn."""

    chips: int
    """0 if it declined."""
    is_free: bool
    """Whether they are the house's, to be taken back when the seat is left."""
    declined: str | None


@dataclass(frozen=True)
class Settlement:
    hand: int
    payoffs: dict[str, int]


@dataclass(frozen=True)
class Release:
    player: str


Order = BuyIn | Settlement | Release


class Room(Game[R]):
    """It is made afresh before each hand, with new rules and a new seed, from what the last one saved.

    Every change that others can see must emit an event: a step that emits none is told to nobody. After a
    hand it pauses, and does not deal again by itself.
    """

    def __init__(self, rules: R, seed: bytes, version: int, origin_ms: int) -> None:
        super().__init__(rules, MAX_SEATS, seed, version, origin_ms)
        self.hands = 0
        """How many have been dealt."""
        self.orders: list[Order] = []
        """What the present step asks of the wallet."""
        self.recaps: dict[str, object] = {}
        """Once the hand is over, a dataclass for each person in it: a line of their list of hands."""

    def bound_ms(self) -> int:
        raise NotImplementedError("a room has no end")

    # Between hands.

    def await_checkpoint(self) -> None:
        """What the pause after a hand ends in."""

    @abstractmethod
    def save(self) -> Json:
        """All that outlasts a hand."""

    @abstractmethod
    def load(self, saved: Json) -> None:
        """Follows `start`, which sets up an empty room."""

    @abstractmethod
    def can_deal(self, *, watched: bool) -> bool:
        """Whether `deal` has something to do."""

    @abstractmethod
    def deal(self) -> None:
        """Begins a hand, or asks the wallet for what is needed first."""

    @property
    def wants_seed(self) -> bool:
        """Whether the next deck is to be sealed now, for its players to reveal against.

        It gets a seed of its own, since an export shows the last hand's.
        """
        return False

    def take_seed(self, seed: bytes) -> None:
        raise NotImplementedError

    def take_pledge(self, player: str, pledge: str) -> None:
        """Follows the `sit` that it came with."""

    @property
    def has_sealed_deck(self) -> bool:
        """Whether a deck has been sealed, and not dealt yet."""
        return False

    def set_deck_aside(self) -> None:
        """Gives that deck up."""

    @abstractmethod
    def close(self) -> None:
        """Empties every seat. The stacks are released without any order."""

    # Who is here.

    @property
    @abstractmethod
    def in_hand(self) -> bool: ...

    @property
    @abstractmethod
    def players(self) -> list[str | None]:
        """By seat. One whose first chips have not come yet is left out."""

    @property
    @abstractmethod
    def stacks(self) -> dict[str, int]:
        """What the wallet should hold for each of `players`, and for anyone waiting for a seat."""

    @property
    @abstractmethod
    def chips_behind(self) -> dict[str, int]:
        """What each of `players` has now, less their bets in any hand in play."""

    @property
    @abstractmethod
    def connections(self) -> dict[str, bool]:
        """Whether each person with a seat, or waiting for one, was last known to have a socket open."""

    @abstractmethod
    def observe(self) -> object:
        """The admin's view."""

    # What happens to it.

    @abstractmethod
    def vet(self, player: str | None, move: str) -> str:
        """A move or command as the log will spell it, or IllegalMove. None is the admin."""

    @abstractmethod
    def obey(self, player: str | None, move: str) -> None:
        """Does what `vet` has passed."""

    @abstractmethod
    def time_out(self, seat: int) -> None: ...

    @abstractmethod
    def fund(self, player: str, funding: Funding) -> None: ...

    @abstractmethod
    def connect(self, player: str, *, connected: bool) -> None: ...

    @abstractmethod
    def evict(self, player: str) -> None:
        """Stands a player up, if they have a seat."""

    @abstractmethod
    def kick(self, player: str) -> None:
        """Evicts a player, and keeps them from sitting for a while."""

    @abstractmethod
    def is_kept_out(self, player: str) -> bool: ...

    @abstractmethod
    def pardon(self, player: str) -> None: ...

    @abstractmethod
    def void(self, reason: str) -> None:
        """Gives up the hand in play. The stacks stay as they were at its start."""
