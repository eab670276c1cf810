from ipaddress import ip_network

import pytest

from stakehall_gateway.http.addresses import client_address, parse_network

PROXIES = [ip_network("10.0.0.0/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", ["203.0.113.7"], "192.0.2.1"),
        ("10.0.0.1", ["203.0.113.7"], "203.0.113.7"),
        ("10.0.0.1", ["198.51.100.9, 203.0.113.7, 10.0.0.2"], "203.0.113.7"),
        ("10.0.0.1", ["198.51.100.9", "203.0.113.7:4711"], "203.0.113.7"),
        ("::ffff:10.0.0.1", ["[2001:DB8:0::1]:4711"], "2001:db8::1"),
        ("10.0.0.1", ["203.0.113.7, unknown"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
    ],
)
def test_forwarding_is_believed_only_as_far_as_trusted_proxies_vouch_for_it(peer, forwarded, client):
    scope = {"client": (peer, 1), "headers": [(b"x-forwarded-for", value.encode()) for value in forwarded]}
    assert client_address(scope, PROXIES) == client


def test_with_no_proxy_configured_no_header_counts():
    scope = {"client": ("127.0.0.1", 1), "headers": [(b"x-forwarded-for", b"203.0.113.7")]}
    assert client_address(scope, ()) == "127.0.0.1"


@pytest.mark.parametrize(
    ("typed", "network"),
    [
        (" 203.0.113.7/32 ", "203.0.113.7"),
        ("::ffff:203.0.113.7/120", "203.0.113.0/24"),
        ("2001:DB8:1:2::10", "2001:db8:1:2::/64"),
        ("2001:db8:1:2::10/128", "2001:db8:1:2::/64"),
        ("2001:db8:1:2::/48", "2001:db8:1::/48"),
    ],
)
def test_an_address_or_network_has_one_spelling(typed, network):
    assert parse_network(typed) == network


@pytest.mark.parametrize(
    "typed", ["", "/24", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/7", "::/0", "10.0.0.0/-8"]
)
def test_what_is_no_network_or_too_wide_a_one_is_refused(typed):
    with pytest.raises(ValueError, match="network"):
        parse_network(typed)
