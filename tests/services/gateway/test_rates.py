from types import SimpleNamespace

import pytest

from stakehall.client import Refusal
from stakehall_gateway.http.addresses import network_of
from stakehall_gateway.rates import allowance as rates
from stakehall_gateway.sockets.origins import is_own_origin


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(ms=1_000_000)
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic_ns=lambda: clock.ms * 10**6))
    return clock


def test_an_allowance_is_spent_at_once_and_comes_back_evenly(clock):
    allowance = rates.Allowance(10, "too fast")
    for _ in range(5):
        allowance.count("ann", 5)
    for _ in range(3):  # being refused costs nothing
        with pytest.raises(Refusal) as refused:
            allowance.count("ann", 5)
    allowance.count("bob", 5)

    assert refused.value.fields == {
        "code": "rate_limited",
        "detail": "too fast; wait 3s",
        "retry_after_ms": 2001,
    }
    clock.ms += 2001
    allowance.count("ann", 5)
    with pytest.raises(Refusal):
        allowance.count("ann", 5)


def test_an_allowance_keeps_nothing_of_callers_who_have_gone(clock):
    allowance = rates.Allowance(10, "too fast")
    for caller in range(1000):
        allowance.count(str(caller), 5)
    clock.ms += 10_000
    allowance.count("ann", 5)
    assert list(allowance._whole_at) == ["ann"]


def test_ipv6_is_counted_by_its_network():
    assert network_of("2001:db8:0:1::1") == network_of("2001:db8:0:1:f::2") != network_of("2001:db8:0:2::1")
    assert network_of("203.0.113.7") != network_of("203.0.113.8")


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://[::1]:8000", "[::1]:8000", True),
        ("https://hall.example", "HALL.example:443", True),
        ("https://play.example", "gateway:8000", True),
        ("http://play.example", "gateway:8000", False),
        ("http://localhost:8001", "localhost:8000", False),
        ("https://hall.example.other.example", "hall.example", False),
        ("https://hall.example@other.example", "hall.example", False),
        ("http://hall.example:port", "hall.example:port", False),
        ("http://[", "hall.example", False),
        ("null", "null", False),
        ("", "", False),
    ],
)
def test_an_origin_is_the_host_or_the_public_url(origin, host, is_own):
    assert is_own_origin(origin, host, "https://play.example/hall") == is_own
