"""The one loop that runs a log's commits again."""

from collections.abc import Iterable, Iterator

from stakehall.engine import Catalog
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.records.commits import Commit, Input, Opened
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.referee.base import Referee
from stakehall.referee.matches import MatchReferee
from stakehall.referee.rooms import RoomReferee


def referee_for(catalog: Catalog | None, given: Input, head: Head) -> Referee:
    """A referee that can take this input, which opens a match or is a room's checkpoint. Raises Unreadable.

    With no catalog, a match's log is taken at its word: it can be shown and called off, but not played.
    """
    if isinstance(given, Opened):
        return MatchReferee(catalog, given)
    if isinstance(given, Checkpoint) and catalog:
        return RoomReferee(catalog, given, head)
    raise Unreadable(f"commit {head.n + 1} does not open a match")


class Replayer:
    def __init__(self, catalog: Catalog | None, *, afresh_at_checkpoints: bool = False) -> None:
        """By default each checkpoint of a room must follow from the commits before it."""
        self.referee: Referee | None = None
        self._catalog = catalog
        self._afresh = afresh_at_checkpoints

    def take(self, commit: Commit, data: bytes) -> Referee:
        """Replays the next commit. One that does not follow from its input sets the referee's `mismatch`."""
        referee = self.referee
        if not referee or (isinstance(commit.input, Checkpoint) and (self._afresh or referee.mismatch)):
            referee = self.referee = referee_for(self._catalog, commit.input, Head(commit.n - 1, commit.prev))
        referee.replay(commit, data)
        return referee


def replayed(catalog: Catalog | None, log: Iterable[bytes]) -> Iterator[Referee]:
    """The referee after each commit of a log, or of a room's log from a checkpoint. Raises Unreadable."""
    replayer = Replayer(catalog, afresh_at_checkpoints=True)
    for data in log:
        commit = Commit.decode(data)
        if replayer.referee and not replayer.referee.head.is_followed_by(commit):
            raise Unreadable(f"commit {commit.n} is stored twice")
        yield replayer.take(commit, data)
