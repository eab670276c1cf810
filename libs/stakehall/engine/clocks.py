"""The deadlines of one match.

They run on match time, which starts at 0 and stands still during an outage. So every timer survives a
resume without a game having to know that there was one.
"""

from collections.abc import Callable
from dataclasses import dataclass

SHORT_TURN_MS = 120_000
"""After an outage, a turn shorter than this starts afresh. A longer one keeps what it had left."""


@dataclass(eq=False)
class Timer:
    due_ms: int
    length_ms: int
    then: Callable[[], None] | None
    """What happens when it runs out; None for the automatic moves."""
    secret: bool
    is_bank: bool = False
    """A seat's bank keeps what it had left after any outage."""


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

    def restart_turn(self, *, even_if_long: bool) -> int:
        """Gives a short turn or pause its whole length again, and returns the time that this adds."""
        phase = self.phase
        if not phase or phase.secret or phase.is_bank:
            return 0
        if not (even_if_long or phase.length_ms < SHORT_TURN_MS):
            return 0
        before, phase.due_ms = phase.due_ms, self.now_ms + phase.length_ms
        return phase.due_ms - before

    def discard(self, timer: Timer) -> None:
        if self.phase is timer:
            self.phase = None
        self.timers = {name: other for name, other in self.timers.items() if other is not timer}

    def stop(self) -> None:
        self.phase = None
        self.timers.clear()
