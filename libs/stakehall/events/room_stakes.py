"""What a room asks of the wallet. Its escrow has a hold for each seated player, which is their stack."""

from typing import Annotated, Literal

from pydantic import Field

from stakehall.events.amounts import Chips, Player, SignedChips
from stakehall.events.base import Message


class RoomOpened(Message):
    """Opens the escrow: request 1, and the first again after each closing."""

    type: Literal["room_opened"] = "room_opened"
    game: str = Field(max_length=32)
    room: str = Field(min_length=1, max_length=20)


class StackBought(Message):
    """Hold `most`, or all that the player has if that is at least `least`."""

    type: Literal["stack_bought"] = "stack_bought"
    player: Player
    least: Annotated[Chips, Field(ge=1)]
    most: Chips
    top_up_to: Chips
    """For a rebuy or an empty wallet, the house first makes the wallet and all holds up to this."""
    rebuy: bool


class HandSettled(Message):
    type: Literal["hand_settled"] = "hand_settled"
    hand: int
    payoffs: dict[Player, SignedChips] = Field(max_length=64)
    """For each player who was dealt in. They sum to zero."""


class StackReleased(Message):
    type: Literal["stack_released"] = "stack_released"
    player: Player


class RoomEmptied(Message):
    """Release every stack."""

    type: Literal["room_emptied"] = "room_emptied"


class RoomClosed(Message):
    """Release every stack, and close the escrow."""

    type: Literal["room_closed"] = "room_closed"


RoomRequest = RoomOpened | StackBought | HandSettled | StackReleased | RoomEmptied | RoomClosed
