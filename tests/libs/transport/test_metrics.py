from prometheus_client import CollectorRegistry, Histogram, generate_latest

from stakehall.transport.metrics import SECONDS, Timings


def test_timings_are_exposed_exactly_as_the_librarys_own_histogram_is():
    ours, theirs = CollectorRegistry(), CollectorRegistry()
    ours.register(timings := Timings("wait_seconds", "A wait", "call"))
    histogram = Histogram("wait_seconds", "A wait", ["call"], buckets=SECONDS, registry=theirs)
    for call, seconds in [("Move", 0), ("Move", 0.001), ("Look", 0.3), ("Move", 0.0011), ("Move", 60)]:
        timings.observe(call, seconds)
        histogram.labels(call).observe(seconds)

    assert generate_latest(ours) == generate_latest(theirs)
