"""Flows: decisions that have to wait for something, written as generators.

A flow yields a function that starts the wait and is given the way to resume. So a core stays synchronous, and
runs the same under the real shell and in the simulation.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from stakehall.core.outputs import Resume
from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import Refusal, Unavailable

T = TypeVar("T")

Flow = Generator[Callable[[Resume], None], Any, T]


class RunningFlow:
    __slots__ = ("_done", "_flow")

    def __init__(self, flow: Flow[Any], done: Resume) -> None:
        """`done` gets what the flow returns, or its Refusal."""
        self._flow, self._done = flow, done

    def resume(self, outcome: object = None) -> None:
        try:
            wait = self._flow.throw(outcome) if isinstance(outcome, Exception) else self._flow.send(outcome)
        except StopIteration as end:
            self._done(end.value)
        except Refusal as refusal:
            self._done(refusal)
        except Unreadable as error:
            self._done(Unavailable(str(error)))
        else:
            wait(self.resume)
