"""The deadlines of one match.

They run on match time, which starts at 0 and stands still during an outage. So every timer survives a
resume without a game having to know that there was one.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Timer:
    due_ms: int
    length_ms: int
    then: Callable[[], None] | None
    """What happens when it runs out; None for the automatic moves."""
    secret: bool


class Clocks:
    def __init__(self, origin_ms: int) -> None:
        self.origin_ms = origin_ms
        """The Unix time at which match time was 0."""
        self.now_ms = 0
        self.phase: Timer | None = None
        """The clock of the present turn or pause."""
        self.timers: dict[str, Timer] = {}
        """Timers that run on through turns and pauses. On a tie they come first, the oldest ahead."""

    def timer(self, length_ms: int, then: Callable[[], None] | None, *, secret: bool) -> Timer:
        return Timer(self.now_ms + length_ms, length_ms, then, secret)

    def earliest(self) -> Timer | None:
        first = self.phase
        for timer in reversed(self.timers.values()):
            if first is None or timer.due_ms <= first.due_ms:
                first = timer
        return first

    def resume(self, lost_ms: int) -> None:
        """Skips an outage, and gives the present turn or pause its whole length again."""
        self.origin_ms += lost_ms
        if self.phase and not self.phase.secret:
            self.phase.due_ms = self.now_ms + self.phase.length_ms

    def discard(self, timer: Timer) -> None:
        if self.phase is timer:
            self.phase = None
        self.timers = {name: other for name, other in self.timers.items() if other is not timer}

    def stop(self) -> None:
        self.phase = None
        self.timers.clear()
