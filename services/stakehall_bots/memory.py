"""What a bot remembers of its match."""

from collections import deque

from stakehall.engine import Json
from stakehall.engine.bot import LOG_LENGTH
from stakehall.messages.snapshots import Snapshot


class Memory:
    def __init__(self) -> None:
        self.events: deque[Json] = deque(maxlen=LOG_LENGTH)
        self.version = 0
        """The last one whose events are here."""

    def note(self, snapshot: Snapshot, *, across_gaps: bool = False) -> None:
        """One that follows a gap is left out, so that the gap can still be filled in order."""
        if snapshot.version == self.version + 1 or (across_gaps and snapshot.version > self.version):
            self.events.extend(snapshot.events)
            self.version = snapshot.version
