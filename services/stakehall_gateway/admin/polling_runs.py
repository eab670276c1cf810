"""Which of an admin's repeated polls go in the trail. Times are in seconds, on a monotonic clock."""

from collections.abc import Hashable

from stakehall.messages.records.admin import POLLS_RECORDED_EVERY_MS

LONGEST_GAP_S = 60
"""A poll that comes later than this after the last begins a new run."""
RECORD_EVERY_S = POLLS_RECORDED_EVERY_MS // 1000


class PollingRuns:
    """A run of polls is recorded when it begins, and then once an hour."""

    def __init__(self) -> None:
        self._runs: dict[Hashable, tuple[float, float]] = {}
        """When each was last recorded, and last polled."""

    def continues(self, run: Hashable, now: float) -> bool:
        """Whether the trail already covers this poll. If not, record it and then call `recorded`."""
        if run not in self._runs:
            return False
        recorded_at, polled_at = self._runs[run]
        if now - polled_at > LONGEST_GAP_S or now - recorded_at >= RECORD_EVERY_S:
            return False
        self._runs[run] = recorded_at, now
        return True

    def recorded(self, run: Hashable, now: float) -> None:
        self._runs[run] = now, now
