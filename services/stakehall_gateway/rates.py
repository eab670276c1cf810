"""How often one caller may do one thing. Each gateway counts for itself."""

import time
from collections import OrderedDict, deque

from stakehall.events.refusals import Refusal


class Window:
    """The last so many seconds, sliding. It keeps nothing of a caller who has been quiet for that long."""

    def __init__(self, seconds: float, complaint: str) -> None:
        self._seconds = seconds
        self._complaint = complaint
        self._times: OrderedDict[str, deque[float]] = OrderedDict()

    def count(self, caller: str, most: int) -> None:
        """Raises `rate_limited`, and counts nothing, if the caller has had their share."""
        now = time.monotonic()
        since = now - self._seconds
        while self._times and next(iter(self._times.values()))[-1] <= since:
            self._times.popitem(last=False)
        times = self._times.setdefault(caller, deque())
        while times and times[0] <= since:
            times.popleft()
        if len(times) >= most:
            wait_ms = int((times[-most] - since) * 1000) + 1
            detail = f"{self._complaint}; wait {-(-wait_ms // 1000)}s"
            raise Refusal("rate_limited", detail, retry_after_ms=wait_ms)
        times.append(now)
        self._times.move_to_end(caller)
