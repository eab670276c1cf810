"""The bounded values that requests to the wallet are made of."""

from typing import Annotated

from pydantic import Field, StringConstraints

MAX_CHIPS = 2**53 - 1
"""The largest whole number that every JSON reader keeps exact."""

Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS)]
SignedChips = Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)]
AdminReason = Annotated[str, Field(min_length=1, max_length=200)]
BasisPoints = Annotated[int, Field(ge=0, le=10_000)]
Player = Annotated[str, Field(pattern=r"^(bot:)?[^\s/:]{1,80}$")]
"""No player can be taken for a hold, or for one of the hall's own accounts."""
Pledge = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)]
"""The SHA-256 of the 32 bytes that a player will mix into a deal."""
