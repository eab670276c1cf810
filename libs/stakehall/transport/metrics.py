"""What the log measures."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import REGISTRY, Counter, disable_created_metrics
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5)

disable_created_metrics()  # type: ignore[no-untyped-call]


class Timings(Collector):
    """A histogram for the event loop's thread alone. The library's own takes two locks for each value."""

    def __init__(self, name: str, meaning: str, label: str) -> None:
        self._name, self._meaning, self._label = name, meaning, label
        self._counts: dict[str, list[int]] = defaultdict(lambda: [0] * (len(SECONDS) + 1))
        self._sums: dict[str, float] = defaultdict(float)

    def observe(self, label: str, seconds: float) -> None:
        self._counts[label][bisect_left(SECONDS, seconds)] += 1
        self._sums[label] += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        family = HistogramMetricFamily(self._name, self._meaning, labels=[self._label])
        bounds = [*map(floatToGoString, SECONDS), "+Inf"]
        for label, counts in list(self._counts.items()):
            family.add_metric([label], list(zip(bounds, accumulate(counts), strict=True)), self._sums[label])
        yield family


CALLS = Timings("stakehall_call_seconds", "From a call to another service until its answer", "call")
APPENDS = Timings("stakehall_append_seconds", "From an append until the store has it", "stream")
APPEND_FAILURES = Counter(
    "stakehall_append_failures", "Appends that the store refused or did not answer", ["stream"]
)
LEASES_LOST = Counter("stakehall_leases_lost", "Leases that lapsed or were taken", ["work"])

REGISTRY.register(CALLS)
REGISTRY.register(APPENDS)
