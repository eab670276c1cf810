"""The harness can fail. That a sound build passes it is a step of its own in CI."""

import random
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from benchmarks.chaos.copies import Held, agree
from benchmarks.chaos.faults.deck import chosen, dealt, every_fault
from benchmarks.chaos.faults.disks import HARMS
from benchmarks.chaos.players import take_turn
from benchmarks.chaos.run import Run, cluster_in
from benchmarks.chaos.verdict import check_activities
from benchmarks.chaos.witness import Witness
from stakehall.client import Refusal
from stakehall.local import LocalError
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


@pytest.mark.parametrize(
    ("third", "is_whole"),
    [(Held(10, 10), True), (Held(12, 12), True), (Held(11, 10), False), (Held(9, 9), False), (Held(), False)],
)
def test_a_nodes_copy_may_be_ahead_but_not_short_behind_or_missing(third, is_whole):
    assert agree("JOURNAL_LEDGER", [Held(10, 10), Held(10, 10), third], end=10) == is_whole


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("seed", range(3))
def test_each_harm_changes_even_the_smallest_file(tmp_path, harm, seed):
    (file := tmp_path / "1.blk").write_bytes(b"x")

    harm(file, random.Random(seed))

    assert not file.exists() or file.read_bytes() != b"x"


def test_a_run_fails_if_clocks_tournaments_or_archiving_stopped_or_never_began():
    witness = Witness(activities={"steady": [200, 400], "stopped": [10, 20], "never": []})

    assert check_activities(witness, 0, 600) == [
        "there were no stopped for 580 s",
        "there were no never for 600 s",
    ]


def test_every_fault_that_is_chosen_strikes_once_however_short_the_run():
    deck = chosen(every_fault(SERVICES), ["disk", "freeze a"])

    assert sorted(fault.name for fault in dealt(deck, 0, random.Random(1))) == sorted(
        each.name for each in deck
    )
    assert len(deck) == 5
    with pytest.raises(LocalError, match="no fault has 'flood'"):
        chosen(deck, ["flood"])
