"""A token bucket: so many at once, and then one every so often."""

import time


class CommandAllowance:
    def __init__(self, burst: int, interval_s: float) -> None:
        self._slack_s = (burst - 1) * interval_s
        self._interval_s = interval_s
        self._full_at = 0.0

    def wait_s(self) -> float:
        """How long until one may be spent."""
        return max(0.0, self._full_at - self._slack_s - time.monotonic())

    def spend(self) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + self._interval_s

    def refund(self) -> None:
        self._full_at -= self._interval_s
