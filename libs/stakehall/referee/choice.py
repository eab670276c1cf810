"""Which referee a log needs."""

from stakehall.engine import Catalog
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.records.commits import Commit, Opened
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.referee.base import Referee
from stakehall.referee.matches import MatchReferee
from stakehall.referee.rooms import RoomReferee


def referee_for(catalog: Catalog, first: Commit) -> Referee:
    """One that is ready to `replay` this commit and those after it. Raises Unreadable."""
    if isinstance(first.input, Opened):
        return MatchReferee(catalog, first.input)
    if isinstance(first.input, Checkpoint):
        return RoomReferee(catalog, first.input, Head(first.n - 1, first.prev))
    raise Unreadable(f"commit {first.n} does not open a match")
