"""Following a hash chain past its faults, so that one fault is reported once."""

import hashlib
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from stakehall.messages.base import Record

REMEMBERED = 16
"""A record that loses its place is stored moments after the one that took it."""


@dataclass(frozen=True)
class Flaw:
    what: str
    is_skipped: bool = False
    is_harmless: bool = False


REPEAT = Flaw("it is stored twice, and counts once", is_skipped=True, is_harmless=True)
RIVAL = Flaw("a different record has the same number; the first one stored counts", is_skipped=True)


def describe_stray(stream: str, seq: int) -> str:
    return f"message {seq} of {stream} is not a record, and is passed over"


def fitted(number: int) -> int:
    """A forged number must still fit the scratch tables."""
    return max(-1, min(number, 2**62))


class ChainCheck:
    __slots__ = ("hashes", "n")

    def __init__(self, n: int = 0, hashes: Iterable[str] = ("",)) -> None:
        self.n = n
        self.hashes = deque(hashes, REMEMBERED)

    @property
    def hash(self) -> str:
        return self.hashes[-1]

    def take(self, record: Record, data: bytes, *, is_linked: bool = True) -> Flaw | None:
        digest = hashlib.sha256(data).hexdigest()
        if record.n <= self.n:
            return REPEAT if digest in self.hashes else RIVAL
        flaw = None
        if record.n > self.n + 1:
            flaw = Flaw(f"record {self.n + 1} of its chain is missing")
        elif is_linked and record.prev != self.hashes[-1]:
            flaw = Flaw("it does not hold the hash of the record before it: one of the two was changed")
        self.n = fitted(record.n)
        self.hashes.append(digest)
        return flaw
