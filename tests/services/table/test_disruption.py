"""A deal waits longer for its reveals only while a service on their way is missing."""

from random import Random

import pytest

from stakehall.core.base import Core
from stakehall.messages.calls.replicas import Pulse
from stakehall_table.disruption import DisruptionWatch

APART = ("gateway", "matchmaking", "wallet")


@pytest.mark.parametrize(
    ("stopped", "running", "is_disrupted"),
    [
        (["hall"], APART, False),
        (["gateway"], ["hall"], False),
        (["gateway"], APART[1:], True),
        (["hall"], APART[1:], True),
    ],
)
def test_a_stopped_process_counts_only_until_others_do_its_work(stopped, running, is_disrupted):
    watch = DisruptionWatch(core := Core(None, Random()))
    for second in range(60):
        core.steady = 1000 * second
        for service in running if second else stopped:
            watch.hear_pulse(Pulse(service=service, replica=service, release="", positions={}))

    assert watch.is_disrupted == is_disrupted
