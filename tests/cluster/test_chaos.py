"""The harness can fail. That a sound build passes it is a step of its own in CI."""

import random
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from benchmarks.chaos.faults.deck import chosen, every_fault
from benchmarks.chaos.players import take_turn
from benchmarks.chaos.run import Run, cluster_in
from stakehall.client import Refusal
from stakehall_cli.hosting import SERVICES


@pytest.mark.long
async def test_the_harness_fails_a_build_that_acknowledges_before_storing(tmp_path):
    with cluster_in(tmp_path, None, hasty=True, scale=dict.fromkeys(SERVICES, 1) | {"table": 2}) as cluster:
        problems = await Run(cluster, None, seed=1).problems(chosen(every_fault(SERVICES), ["kill -9 table"]))

    assert any("was acknowledged, and is not in the log" in problem for problem in problems)


def offer(*legal, turn=4):
    return SimpleNamespace(match="m", version=9, turn=turn, legal=legal)


def refused_player(then_sees):
    return SimpleNamespace(
        think=AsyncMock(),
        chance=random.Random(1),
        move=AsyncMock(side_effect=Refusal("illegal_move", "not now")),
        client=SimpleNamespace(match=AsyncMock(return_value=then_sees)),
    )


@pytest.mark.parametrize("now", [offer("pa"), offer("ch", turn=5)])
async def test_a_move_that_was_withdrawn_on_its_way_is_no_fault(now):
    assert await take_turn(refused_player(then_sees=now), offer("ch")) == 9


async def test_a_refused_move_that_is_still_on_offer_is_a_fault():
    with pytest.raises(Refusal, match="not now"):
        await take_turn(refused_player(then_sees=offer("ch")), offer("ch"))
