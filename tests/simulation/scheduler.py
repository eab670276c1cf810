"""Virtual time, and the order in which things happen."""

import heapq
import itertools

EPOCH_MS = 1_800_000_000_000


class Scheduler:
    def __init__(self):
        self.steady = 0
        """The monotonic clock, in milliseconds."""
        self.wall_offset = EPOCH_MS
        self._jumped_ms = 0
        self._events = []
        self._order = itertools.count()

    @property
    def now(self):
        """The wall clock."""
        return self.steady + self.wall_offset

    def after(self, wait_ms, action, *arguments):
        at = self.steady - self._jumped_ms + wait_ms
        heapq.heappush(self._events, (at, next(self._order), action, arguments))

    def jump(self, ms):
        """Both clocks leap on. Nothing comes due for it, and no `run` is shortened."""
        self.steady += ms
        self._jumped_ms += ms

    def run(self, most_ms, until=lambda: False):
        """Runs events until `until()` holds, or for `most_ms`. Returns whether it holds."""
        end, events = self.steady - self._jumped_ms + most_ms, self._events
        while not until():
            if not events or events[0][0] > end:
                self.steady = end + self._jumped_ms
                return False
            at, _, action, arguments = heapq.heappop(events)
            self.steady = at + self._jumped_ms
            action(*arguments)
        return True
