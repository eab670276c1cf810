"""Reminders that are hours or days off, at some twenty bytes each."""

import heapq

SLOT_MS = 60_000


class FarTimes:
    """A reminder comes up to SLOT_MS early, and cannot be cancelled. So check each one as it comes."""

    def __init__(self) -> None:
        self._slots: dict[int, bytearray] = {}
        self._order: list[int] = []

    def add(self, key: str, at_ms: int) -> None:
        if (slot := at_ms // SLOT_MS) not in self._slots:
            self._slots[slot] = bytearray()
            heapq.heappush(self._order, slot)
        self._slots[slot] += b"\n" + key.encode()

    def take_due(self, now_ms: int) -> str | None:
        if not self._order or self._order[0] * SLOT_MS > now_ms:
            return None
        keys = self._slots[self._order[0]]
        start = keys.rindex(b"\n")
        key = keys[start + 1 :].decode()
        del keys[start:]
        if not keys:
            del self._slots[heapq.heappop(self._order)]
        return key
