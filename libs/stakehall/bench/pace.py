"""When a player who may move does so."""

import asyncio
import time
from collections import OrderedDict
from typing import Protocol


class Mover(Protocol):
    def move(self, due: float) -> bool:
        """False if it has no move to make. `due` is on `time.perf_counter`."""


class MovePace:
    """A closed loop: at once."""

    def offer(self, mover: Mover) -> None:
        mover.move(time.perf_counter())

    def restart(self) -> None:
        """Forgets any moves that are overdue."""

    def overdue(self) -> int:
        """How many moves are due and have not been sent."""
        return 0

    def stop(self) -> None:
        pass


class FixedRate(MovePace):
    """Moves fall due at even intervals, each to whoever has waited longest.

    One that finds nobody free stays due, and its wait counts: a slow hall cannot slow the test down.
    """

    def __init__(self, moves_per_s: float) -> None:
        self._interval_s = 1 / moves_per_s
        self._due = time.perf_counter()
        self._waiting: OrderedDict[Mover, None] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None

    def offer(self, mover: Mover) -> None:
        self._waiting[mover] = None
        if not self._timer:
            self._send_due()

    def restart(self) -> None:
        self._due = max(self._due, time.perf_counter())

    def overdue(self) -> int:
        return max(0, int((time.perf_counter() - self._due) / self._interval_s))

    def stop(self) -> None:
        self._waiting.clear()

    def _send_due(self) -> None:
        self._timer, now = None, time.perf_counter()
        while self._waiting and self._due <= now:
            if self._waiting.popitem(last=False)[0].move(self._due):
                self._due += self._interval_s
        if self._waiting:  # uvloop's timers count whole milliseconds, and a shorter one would spin
            self._timer = asyncio.get_running_loop().call_later(max(self._due - now, 0.001), self._send_due)
