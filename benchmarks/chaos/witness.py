"""Everything that the hall told its players, written down as they heard it."""

import time
from collections import Counter
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import TypeVar

from stakehall.client import Outcome

T = TypeVar("T")


@dataclass(frozen=True)
class Ack:
    match: str
    player: str
    id: str


@dataclass(frozen=True)
class Wait:
    kind: str
    began: float
    ended: float


@dataclass
class Witness:
    acks: list[Ack] = field(default_factory=list)
    results: list[tuple[str, Outcome]] = field(default_factory=list)
    """One for each player who saw the match end."""
    games: Counter[str] = field(default_factory=Counter)
    hands: int = 0
    tournaments: int = 0
    winnings: Counter[str] = field(default_factory=Counter)
    waits: list[Wait] = field(default_factory=list)
    waiting: dict[object, float] = field(default_factory=dict)
    """When each request that is still unanswered was made."""
    problems: list[str] = field(default_factory=list)

    async def timed(self, kind: str, request: Awaitable[T]) -> T:
        self.waiting[request] = time.monotonic()
        try:
            return await request
        finally:
            self.waited(kind, self.waiting.pop(request))

    def waited(self, kind: str, since: float) -> None:
        self.waits.append(Wait(kind, since, time.monotonic()))

    def longest_waits(self, start: float, end: float) -> dict[str, float]:
        """By kind, counting only what falls in a span of time."""
        longest: dict[str, float] = {}
        for wait in self.waits:
            if wait.ended >= start and wait.began < end:
                within_s = min(wait.ended, end) - max(wait.began, start)
                longest[wait.kind] = max(longest.get(wait.kind, 0), within_s)
        return longest
