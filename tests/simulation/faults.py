"""How often the network and the store misbehave."""

from dataclasses import dataclass, field
from random import Random

LATENCY_MS = 1


@dataclass
class Faults:
    """With no rates, every message takes a millisecond and nothing fails."""

    random: Random
    rates: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    """How often each has struck."""

    def strikes(self, kind):
        if (rate := self.rates.get(kind)) and self.random.random() < rate:
            self.count(kind)
            return True
        return False

    def count(self, kind):
        self.counts[kind] = self.counts.get(kind, 0) + 1

    def latency(self):
        """Unequal times reorder messages."""
        if not self.rates:
            return LATENCY_MS
        return self.random.randint(1, self.random.choice([100, 7000]) if self.strikes("delay") else 8)
