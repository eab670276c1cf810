"""Who is alive, as heard lately."""

import time
from collections.abc import Iterator

from stakehall.messages.calls.replicas import Alive

BEAT_S = 0.5


class Roster:
    def __init__(self, silence_s: float) -> None:
        self._silence_s = silence_s
        self._heard: dict[tuple[str, str], tuple[Alive, float]] = {}
        self._shares: dict[str, int] = {}

    def hear(self, alive: Alive) -> bool:
        """Whether that was news."""
        self._shares[alive.service] = max(alive.shares, self.shares(alive.service))
        before = self._heard.pop((alive.service, alive.replica), None)
        if not alive.leaving:
            self._heard[alive.service, alive.replica] = (alive, time.monotonic())
        return not before or before[0] != alive

    def __iter__(self) -> Iterator[Alive]:
        since = time.monotonic() - self._silence_s
        self._heard = {key: heard for key, heard in self._heard.items() if heard[1] > since}
        return (alive for alive, _ in self._heard.values())

    def replicas(self, service: str) -> list[Alive]:
        return [alive for alive in self if alive.service == service]

    def is_served(self, service: str) -> bool:
        """Whether every share of its work has somebody answering for it."""
        served = {share for alive in self.replicas(service) for share in alive.serving}
        return bool(served) and len(served) >= self.shares(service)

    def shares(self, service: str) -> int:
        """The most that any replica has told of, even one that has since died."""
        return self._shares.get(service, 0)
