"""Exceptions, as they may be logged or shown."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import Refusal


def describe(error: BaseException) -> str:
    """Its type and place. Its message is left out unless it is one of ours, since it may hold a card."""
    if isinstance(error, BaseExceptionGroup):
        return "; ".join(map(describe, error.exceptions))
    if isinstance(error, Refusal | Unreadable):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(frames)]
    return f"{type(error).__name__} at {', from '.join(places)}"


def first_failure(error: BaseException) -> BaseException:
    return first_failure(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


@contextmanager
def ungrouped(*kinds: type[Exception]) -> Iterator[None]:
    """Raises a task group's first error in its place, if all its errors are of these kinds.

    `except*` cannot do this before Python 3.11.4, which wraps what it raises in a new group.
    """
    try:
        yield
    except ExceptionGroup as group:
        if group.split(kinds)[1]:
            raise
        raise first_failure(group) from None
