"""What a room asks of the wallet. Its escrow has a hold for each seated player, which is their stack."""

from typing import Annotated, Literal

from pydantic import Field

from stakehall.messages.amounts import Chips, Player, SignedChips
from stakehall.messages.base import Message

MAX_FREE_STACKS_A_DAY = 100


class RoomOpened(Message):
    """Opens the escrow: request 1, and the first again after each closing."""

    type: Literal["room_opened"] = "room_opened"
    game: str = Field(max_length=32)
    room: str = Field(min_length=1, max_length=20)


class FreeStack(Message):
    """The stack that the house gives a player with no chips at all, and takes back when they leave."""

    chips: Annotated[Chips, Field(ge=1)]
    a_day: int = Field(ge=0, le=MAX_FREE_STACKS_A_DAY)
    """How many one player may have had in 24 hours, over all rooms, this one included."""


class StackBought(Message):
    """Hold `most`, or all that the player has if that is at least `least`."""

    type: Literal["stack_bought"] = "stack_bought"
    player: Player
    least: Annotated[Chips, Field(ge=1)]
    most: Chips
    top_up_to: Chips
    """For a rebuy or an empty wallet, the house first makes the wallet and all holds up to this, for good.

    It is 0 from version 2 of the room's rules on."""
    rebuy: bool
    free: FreeStack | None = None
    """What an empty wallet gets instead of `most`."""


class HandSettled(Message):
    type: Literal["hand_settled"] = "hand_settled"
    hand: int
    payoffs: dict[Player, SignedChips] = Field(max_length=64)
    """For each player who was dealt in. They sum to zero."""


class StackReleased(Message):
    """Release a stack. The house takes back the free stacks of that sitting, as far as it goes."""

    type: Literal["stack_released"] = "stack_released"
    player: Player


class RoomEmptied(Message):
    """Release every stack."""

    type: Literal["room_emptied"] = "room_emptied"


class RoomClosed(Message):
    """Release every stack, and close the escrow."""

    type: Literal["room_closed"] = "room_closed"


RoomRequest = RoomOpened | StackBought | HandSettled | StackReleased | RoomEmptied | RoomClosed
