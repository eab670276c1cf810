"""Which copy of a stream is damaged, and the steps that replace it."""

import pytest

from stakehall.service.copies import LOOKS_TO_BE_SURE, CopyRepair, settled_streams

WHOLE, HOLED, HEADLESS = (100, 100), (99, 100), (40, 100)


def reports(leader="a", name="JOURNAL_LEDGER", replicas=None, peer=None, cluster=None, **copies):
    """Each copy is its messages and its last sequence number."""
    peers = [{"name": node, "active": 10**8} | (peer or {}) for node in copies if node != leader]
    shared = {
        "name": name,
        "config": {"name": name, "num_replicas": replicas or len(copies)},
        "cluster": {"leader": leader, "replicas": peers} | (cluster or {}),
    }
    states = {
        node: {"state": {"messages": count, "last_seq": last}} for node, (count, last) in copies.items()
    }
    return [
        {"server": {"name": node}, "data": {"account_details": [{"stream_detail": [shared | state]}]}}
        for node, state in states.items()
    ]


def steps(*looks):
    repair = CopyRepair(3)
    return [(order.verb, order.body) for look in looks for order in repair.orders(settled_streams(look))]


def steadily(**copies):
    return steps(*[reports(**copies)] * LOOKS_TO_BE_SURE)


def scaled_to(count):
    return ("UPDATE", {"name": "JOURNAL_LEDGER", "num_replicas": count})


@pytest.mark.parametrize("damaged", [HOLED, HEADLESS])
def test_a_damaged_copy_loses_the_lead_is_taken_out_and_is_made_again(damaged):
    assert steadily(a=damaged, b=damaged, c=WHOLE) == [("LEADER.STEPDOWN", {"placement": {"preferred": "c"}})]
    assert steadily(a=WHOLE, b=damaged, c=WHOLE) == [scaled_to(2)]
    assert steadily(a=WHOLE, b=damaged) == [("PEER.EVACUATE", {"peer": "b"})]
    assert steps(reports(a=WHOLE, c=WHOLE)) == [scaled_to(3)]


@pytest.mark.parametrize("other", [WHOLE, (90, 90), (100, 90), (110, 110)])
def test_a_copy_that_is_only_behind_or_ahead_is_left_alone(other):
    assert steadily(a=WHOLE, b=other, c=WHOLE) == []


def test_a_copy_that_looks_short_now_and_then_is_left_alone():
    purging, purged = reports(a=HEADLESS, b=WHOLE, c=WHOLE), reports(a=HEADLESS, b=HEADLESS, c=HEADLESS)

    assert steps(*([purging] * (LOOKS_TO_BE_SURE - 1) + [purged]) * 3) == []


@pytest.mark.parametrize(
    "state",
    [
        dict(peer={"offline": True}),
        dict(peer={"active": 10**10}),
        dict(peer={"lag": 5000}),
        dict(cluster={"desired": {}}),
        dict(cluster={"leader": None}),
        dict(replicas=4),
        dict(name="ANOTHER_PROGRAMS"),
    ],
)
def test_no_copy_is_taken_out_unless_all_the_others_are_there(state):
    assert steadily(a=WHOLE, b=HOLED, c=WHOLE, **state) == []
