"""Which copy of a stream is damaged, and the steps that replace it."""

import pytest

from stakehall.service.copies import LOOKS_TO_BE_SURE, CopyRepair, settled_streams

WHOLE, HOLED, HEADLESS = (1, 100, 100), (1, 100, 99), (61, 100, 40)
OVERCOUNTED = (1, 100, 101)
"""nats-server gives that after it has purged a block with a flipped bit."""


def reports(leader="a", name="JOURNAL_LEDGER", replicas=None, peer=None, cluster=None, **copies):
    """Each copy is its first and last sequence numbers, and its count of messages."""
    peers = [
        {"name": node, "active": 10**8, "current": True} | (peer or {}) for node in copies if node != leader
    ]
    shared = {
        "name": name,
        "config": {"name": name, "num_replicas": replicas or len(copies)},
        "cluster": {"leader": leader, "replicas": peers} | (cluster or {}),
    }
    keys = ("first_seq", "last_seq", "messages")
    states = {node: {"state": dict(zip(keys, copy, strict=True))} for node, copy in copies.items()}
    return [
        {"server": {"name": node}, "data": {"account_details": [{"stream_detail": [shared | state]}]}}
        for node, state in states.items()
    ]


def steps(*looks):
    repair = CopyRepair(3)
    return [(order.verb, order.body) for look in looks for order in repair.orders(settled_streams(look))]


def steadily(fault="short", **copies):
    return steps(*[reports(**copies)] * LOOKS_TO_BE_SURE[fault])


def scaled_to(count):
    return ("UPDATE", {"name": "JOURNAL_LEDGER", "num_replicas": count})


@pytest.mark.parametrize("damaged", [HOLED, HEADLESS, OVERCOUNTED])
def test_a_damaged_copy_loses_the_lead_is_taken_out_and_is_made_again(damaged):
    assert steadily(a=damaged, b=damaged, c=WHOLE) == [("LEADER.STEPDOWN", {"placement": {"preferred": "c"}})]
    assert steadily(a=WHOLE, b=damaged, c=WHOLE) == [scaled_to(2)]
    assert steadily(a=WHOLE, b=damaged) == [("PEER.EVACUATE", {"peer": "b"})]
    assert steps(reports(a=WHOLE, c=WHOLE)) == [scaled_to(3)]


@pytest.mark.parametrize("other", [WHOLE, (1, 90, 90), (1, 110, 110)])
def test_a_copy_that_is_only_behind_or_ahead_is_left_alone(other):
    assert steadily(a=WHOLE, b=other, c=WHOLE) == []


def test_a_copy_that_counts_too_many_is_not_taken_for_the_only_whole_one():
    assert steadily(a=WHOLE, b=WHOLE, c=OVERCOUNTED) == [scaled_to(2)]
    assert steadily(a=(1, 100, 50), b=(1, 100, 50), c=(1, 100, 51), name="ERASABLE_ACCOUNTS") == []
    assert steadily(a=(1, 100, 50), b=(1, 100, 50), c=(1, 100, 49), name="ERASABLE_ACCOUNTS") != []


def test_nothing_is_done_when_no_copy_is_whole():
    assert steadily(a=HOLED, b=(1, 100, 98), c=OVERCOUNTED) == []


def test_a_copy_that_is_stuck_is_replaced_and_is_no_measure_for_the_others():
    missed_a_purge = reports(a=(92, 101, 10), b=WHOLE, c=(92, 101, 10))

    assert steps(*[missed_a_purge] * LOOKS_TO_BE_SURE["stuck"]) == []
    assert steps(*[missed_a_purge] * (LOOKS_TO_BE_SURE["stuck"] + 1)) == [scaled_to(2)]


def test_nothing_is_done_while_a_copy_catches_up():
    assert (
        steps(*(reports(a=WHOLE, b=(5, n + 5, n + 1), c=WHOLE, peer={"lag": 5000}) for n in range(20))) == []
    )


def test_a_copy_that_looks_short_now_and_then_is_left_alone():
    purging, purged = reports(a=HEADLESS, b=WHOLE, c=WHOLE), reports(a=HEADLESS, b=HEADLESS, c=HEADLESS)

    assert steps(*([purging] * (LOOKS_TO_BE_SURE["short"] - 1) + [purged]) * 3) == []


@pytest.mark.parametrize(
    "state",
    [
        dict(peer={"active": 0}),
        dict(peer={"active": 10**10}),
        dict(cluster={"desired": {}}),
        dict(cluster={"leader": None}),
        dict(replicas=4),
        dict(name="ANOTHER_PROGRAMS"),
    ],
)
def test_no_copy_is_taken_out_unless_all_the_others_are_there(state):
    assert steadily(a=WHOLE, b=HOLED, c=WHOLE, **state) == []
