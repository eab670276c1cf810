"""Exceptions, as they may be logged."""

import traceback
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
