"""Which copy of a stream is damaged, and the steps that replace it."""

import pytest

from stakehall.service.copies.reports import settled_streams
from stakehall.service.copies.steps import LOOKS_TO_BE_SURE, CopyRepair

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


def steps(*looks, flipped=(), missing=None):
    """The orders that are given. The nodes in `flipped` cannot read message 50."""
    repair, orders = CopyRepair(3), []
    for look in looks:
        for step in repair.steps(settled_streams(look)):
            if step.verb == "get":
                repair.note_answer(step, is_found=step.node not in flipped or step.body["seq"] != 50)
            elif step.verb == "read":
                repair.note_reading(step, 50 if step.node in flipped else None)
            else:
                orders.append((step.verb, step.body))
        if missing:
            repair.note_missing("JOURNAL_LEDGER", missing)
    return orders


def lead_to(node):
    return ("LEADER.STEPDOWN", {"placement": {"preferred": node}})


def steadily(**copies):
    """One look is for reading the leader's copy."""
    return steps(*[reports(**copies)] * (LOOKS_TO_BE_SURE["short"] + 1))


def scaled_to(count):
    return ("UPDATE", {"name": "JOURNAL_LEDGER", "num_replicas": count})


@pytest.mark.parametrize("damaged", [HOLED, HEADLESS, OVERCOUNTED])
def test_a_damaged_copy_loses_the_lead_is_taken_out_and_is_made_again(damaged):
    assert steadily(a=damaged, b=damaged, c=WHOLE) == [lead_to("c")] * 2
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


def led_by(leaders, **copies):
    return [reports(leader, **dict(a=WHOLE, b=WHOLE, c=WHOLE) | copies) for leader in leaders]


def test_a_leader_that_counts_a_message_and_cannot_read_it_is_replaced_once_a_reader_tells():
    assert steps(*led_by("aaa"), flipped="a") == []
    assert steps(*led_by("aaabbb"), flipped="a", missing=50) == [lead_to("b"), scaled_to(2)]


def test_a_message_that_no_node_has_is_asked_of_each_once():
    assert steps(*led_by("aaabbcccccc"), flipped="abc", missing=50) == [lead_to("b"), lead_to("c")]


@pytest.mark.parametrize("other", [HOLED, (1, 49, 49)], ids=["short", "stuck at that message"])
def test_no_copy_is_taken_out_under_a_leader_that_cannot_read_its_own(other):
    orders = steps(*led_by("a" * 20, b=other), flipped="a")

    assert orders
    assert orders == [lead_to("c")] * len(orders)


def test_nothing_is_done_when_no_copy_is_whole():
    assert steadily(a=HOLED, b=(1, 100, 98), c=OVERCOUNTED) == []


def test_a_copy_that_is_stuck_is_replaced_and_is_no_measure_for_the_others():
    missed_a_purge = reports(a=(92, 101, 10), b=WHOLE, c=(92, 101, 10))

    assert steps(*[missed_a_purge] * LOOKS_TO_BE_SURE["stuck"]) == []
    assert steps(*[missed_a_purge] * (LOOKS_TO_BE_SURE["stuck"] + 2)) == [scaled_to(2)]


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
