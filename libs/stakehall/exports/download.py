"""A player's own copy of a match: all that they were sent, and enough to check that the dealing was fair."""

from typing import Literal

from pydantic import Field

from stakehall.events.base import Versioned
from stakehall.events.snapshots import Snapshot
from stakehall.events.table_calls import MatchTerms


class Download(Versioned):
    kind: Literal["stakehall_download"] = "stakehall_download"
    terms: MatchTerms
    steps: list[Snapshot] = Field(min_length=1)

    def encode(self) -> bytes:
        """Unlike a stored message it keeps its nulls, so that each step is just as the API sent it."""
        return self.__pydantic_serializer__.to_json(self)
