"""What a core hands to its shell: a page to store, and what to send once it is stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stakehall.messages.base import Call, Notice
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Refusal

Resume = Callable[[Any], None]
"""Takes an answer, or the exception that came instead. The shell calls it through `Core.step`."""


class ReplyTo(NamedTuple):
    caller: str
    number: int


class Answer(NamedTuple):
    to: ReplyTo
    outcome: bytes | Refusal


class Push(NamedTuple):
    """A line for a caller who watches a match."""

    caller: str
    line: bytes


class Ask(NamedTuple):
    call: Call[Any]
    then: Resume
    timeout_ms: int


class Read(NamedTuple):
    """Asks for a page of the core's own journal. `then` gets the Page, or None if there is none."""

    page: int
    then: Resume


class Compute(NamedTuple):
    """A long, pure computation. `then` gets what it returns, or an exception."""

    pickled_work: bytes
    then: Resume


Output = Answer | Push | Ask | Read | Compute | Notice | Damaged


@dataclass(slots=True)
class Turn:
    """A page, and the outputs that must wait for it and for every page before it."""

    page: int
    lines: list[bytes] = field(default_factory=list)
    """Its records. With none, nothing is stored."""
    size: int = 0
    outputs: list[Output] = field(default_factory=list)
    at: int = 0
    batch: int = 0
    saved: bytes | None = None
    """The core's state as of this page, if it is time to save that."""
