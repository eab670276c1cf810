"""The callers and the settings that the walks of every route and every frame go through."""

import itertools
from dataclasses import dataclass

from pydantic import TypeAdapter

from stakehall.settings.model import SignUpMode, Visibility

CALLERS = ("stranger", "guest", "member", "admin", "player")
"""The player sits at private tables, and the member has no part in them."""
OUTSIDERS = ("stranger", "guest", "member")


@dataclass(frozen=True)
class Door:
    sign_up: str
    visibility: str

    def __str__(self):
        return f"{self.sign_up}-{self.visibility}"

    @property
    def takes_guests(self):
        return (self.sign_up, self.visibility) == ("open", "public")

    def keeps_out(self, caller):
        """Whether they may learn nothing of players or play."""
        return self.visibility == "members" and caller in ("stranger", "guest")


def values_of(literal):
    return TypeAdapter(literal).json_schema()["enum"]


DOORS = [Door(*each) for each in itertools.product(values_of(SignUpMode), values_of(Visibility))]


async def cast(hall):
    """A new client for each caller. The hall must be open, so that it takes the guest."""
    guest, (member, player) = hall.client(), await hall.players(2)
    made = await guest.request("POST", "/v1/guests")
    guest.username, guest.token = made["username"], made["token"]
    return dict(zip(CALLERS, (hall.spectator, guest, member, hall.admin, player), strict=True))
