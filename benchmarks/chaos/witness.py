"""Everything that the hall told its players, written down as they heard it."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import TypeVar

from stakehall.client import Outcome

T = TypeVar("T")

ACTIVITIES = ("moves on a clock", "flags fallen", "turns timed out", "tournaments", "archivings")
"""What must go on throughout a run."""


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
    activities: dict[str, list[float]] = field(default_factory=lambda: {name: [] for name in ACTIVITIES})
    """When each was seen."""
    winnings: Counter[str] = field(default_factory=Counter)
    waits: list[Wait] = field(default_factory=list)
    waiting: dict[object, float] = field(default_factory=dict)
    """When each request that is still unanswered was made."""
    problems: list[str] = field(default_factory=list)

    def saw(self, activity: str) -> None:
        self.activities[activity].append(time.monotonic())

    async def sees_play_flow(self, since: float, patience_s: float) -> bool:
        """Waits until a new move is acknowledged, and no request from before `since` is unanswered."""
        acks = len(self.acks)
        while len(self.acks) == acks or any(began < since for began in self.waiting.values()):
            if time.monotonic() - since > patience_s:
                return False
            await asyncio.sleep(0.1)
        return True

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
