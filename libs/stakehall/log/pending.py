"""Questions that await an answer, with one timer for all their time-outs."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from stakehall.messages.refusals import Refusal, Unavailable

T = TypeVar("T")

_SWEEP_S = 0.1


@dataclass(slots=True)
class Question:
    asked_of: str
    deadline: float
    """By the event loop's clock."""
    then: Callable[[Any], None]
    """Given the answer or a Refusal, once."""

    def finish(self, outcome: object) -> None:
        self.then(outcome)


Q = TypeVar("Q", bound=Question)


class Pending(Generic[Q]):
    def __init__(self) -> None:
        self.questions: dict[int, Q] = {}
        self._loop = asyncio.get_running_loop()
        self._last_number = 0
        self._sweeping = False

    def add(self, question: Q) -> int:
        self._last_number += 1
        self.questions[self._last_number] = question
        if not self._sweeping:
            self._sweeping = True
            self._loop.call_later(_SWEEP_S, self._sweep)
        return self._last_number

    def settle(self, number: int, outcome: object) -> None:
        if question := self.questions.pop(number, None):
            question.finish(outcome)

    def fail_all(self, cause: str) -> None:
        for number in self.questions:
            self._loop.call_soon(self.settle, number, Unavailable(cause))

    def _sweep(self) -> None:
        now = self._loop.time()
        for number, question in self.questions.items():
            if question.deadline <= now:
                silence = Unavailable(f"{question.asked_of} did not answer; try again")
                self._loop.call_soon(self.settle, number, silence)
        self._sweeping = bool(self.questions)
        if self._sweeping:
            self._loop.call_later(_SWEEP_S, self._sweep)


def resolve(future: asyncio.Future[T], outcome: T | Refusal) -> None:
    """Bound to a future, it is a `then` for whoever would rather await."""
    if future.done():
        return
    if isinstance(outcome, Refusal):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
