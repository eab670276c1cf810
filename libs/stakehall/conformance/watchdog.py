"""Stops a rule that loops for ever. `Subject.allow_a_step` winds the timer."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class Stuck(BaseException):
    """It is no Exception, so that `except Exception` in a game lets it through."""


def _interrupt(*_: object) -> None:
    raise Stuck("one step never returns")


@contextmanager
def watchdog() -> Iterator[None]:
    before = signal.signal(signal.SIGVTALRM, _interrupt)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
