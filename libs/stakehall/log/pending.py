"""Questions that await an answer, with one timer for all their time-outs."""

import asyncio
from typing import Generic, TypeVar

from stakehall.events.refusals import Unavailable

T = TypeVar("T")

_SWEEP_S = 0.1


class Pending(Generic[T]):
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[int, tuple[asyncio.Future[T], float, str]] = {}
        self._last_id = 0
        self._sweeping = False

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, asked_of: str, timeout_s: float) -> tuple[int, asyncio.Future[T]]:
        self._last_id += 1
        future = self._loop.create_future()
        self._waiting[self._last_id] = (future, self._loop.time() + timeout_s, asked_of)
        if not self._sweeping:
            self._sweeping = True
            self._loop.call_later(_SWEEP_S, self._sweep)
        return self._last_id, future

    def answer(self, question: int, answer: T) -> None:
        if (waiting := self._waiting.pop(question, None)) and not waiting[0].done():
            waiting[0].set_result(answer)

    def fail(self, question: int, error: Exception) -> None:
        if (waiting := self._waiting.pop(question, None)) and not waiting[0].done():
            waiting[0].set_exception(error)

    def fail_all(self, cause: str) -> None:
        for question in list(self._waiting):
            self.fail(question, Unavailable(cause))

    def _sweep(self) -> None:
        now = self._loop.time()
        for question, (_, deadline, asked_of) in list(self._waiting.items()):
            if deadline <= now:
                self.fail(question, Unavailable(f"{asked_of} did not answer; try again"))
        self._sweeping = bool(self._waiting)
        if self._sweeping:
            self._loop.call_later(_SWEEP_S, self._sweep)
