"""The rates that each gateway counts for itself, because it counts them at every move and request.

The `limits` library has no rate that comes back evenly, and its memory storage walks every caller 100 times a
second.
"""

import time

from stakehall.messages.refusals import Refusal

_SWEEP_NS = 10 * 10**9


class Allowance:
    """So many at once, which come back evenly over so many seconds.

    A caller who runs ahead is slowed by short waits, and costs one number however large the allowance.
    """

    def __init__(self, seconds: float, complaint: str) -> None:
        self._span_ns = int(seconds * 10**9)
        self._complaint = complaint
        self._whole_at: dict[str, int] = {}
        """When each caller will have all of it back."""
        self._sweep_at = 0

    def count(self, caller: str, most: int) -> None:
        """Raises `rate_limited`, and counts nothing, if the caller has none left."""
        now = time.monotonic_ns()
        if now >= self._sweep_at:
            self._whole_at = {each: at for each, at in self._whole_at.items() if at > now}
            self._sweep_at = now + _SWEEP_NS
        whole_at = max(now, self._whole_at.get(caller, now)) + self._span_ns // most
        if (early_ns := whole_at - now - self._span_ns) > 0:
            raise too_fast(self._complaint, early_ns // 10**6 + 1)
        self._whole_at[caller] = whole_at


def too_fast(complaint: str, wait_ms: int) -> Refusal:
    return Refusal("rate_limited", f"{complaint}; wait {-(-wait_ms // 1000)}s", retry_after_ms=wait_ms)
