"""When each match is next to be ticked."""

import heapq
from collections.abc import Iterator


class Agenda:
    """A time can only be brought forward: an early tick is harmless, and a late one is not."""

    def __init__(self) -> None:
        self._times: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    def __len__(self) -> int:
        return len(self._times)

    def __contains__(self, match: str) -> bool:
        return match in self._times

    def no_later_than(self, match: str, at: float) -> None:
        if at < self._times.get(match, float("inf")):
            self._times[match] = at
            heapq.heappush(self._heap, (at, match))

    def drop(self, match: str) -> None:
        self._times.pop(match, None)

    def next_time(self) -> float | None:
        while self._heap and self._times.get(self._heap[0][1]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def take_due(self, now: float) -> Iterator[tuple[str, float]]:
        """Each with the time that it was due, the longest overdue first."""
        while (at := self.next_time()) is not None and at <= now:
            match = heapq.heappop(self._heap)[1]
            yield match, self._times.pop(match)
