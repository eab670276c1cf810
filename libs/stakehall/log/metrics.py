"""What the log measures. Each costs a move about two microseconds."""

from collections.abc import Callable
from functools import cache

from prometheus_client import Counter, Histogram, disable_created_metrics

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5)

disable_created_metrics()  # type: ignore[no-untyped-call]

_CALLS = Histogram(
    "stakehall_call_seconds", "From a call to another service until its answer", ["call"], buckets=SECONDS
)
_APPENDS = Histogram(
    "stakehall_append_seconds", "From an append until the store has it", ["stream"], buckets=SECONDS
)
APPEND_FAILURES = Counter(
    "stakehall_append_failures", "Appends that the store refused or did not answer", ["stream"]
)
LEASES_LOST = Counter("stakehall_leases_lost", "Leases that lapsed or were taken", ["work"])


@cache
def call_timer(call: str) -> Callable[[float], None]:
    return _CALLS.labels(call).observe


@cache
def append_timer(stream: str) -> Callable[[float], None]:
    return _APPENDS.labels(stream).observe
