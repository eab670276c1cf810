"""Gauges that are read when Prometheus asks, so that keeping them costs the hall nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import REGISTRY
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector


class _Gauge(Collector):
    def __init__(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        self._name = name
        self._meaning = meaning
        self._read = read

    def describe(self) -> list[GaugeMetricFamily]:
        return []  # reserves no name, so that two replicas can share a process

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily(self._name, self._meaning, self._read())


@contextmanager
def gauge(name: str, meaning: str, read: Callable[[], float]) -> Iterator[None]:
    """Shown only meanwhile, so a replica that is standing by shows none."""
    collector = _Gauge(name, meaning, read)
    REGISTRY.register(collector)
    try:
        yield
    finally:
        REGISTRY.unregister(collector)
