from random import Random

import pytest

from stakehall.holdem.equity import run_out_percents, share_against_random
from tests.support.holdem import cards


def percents(holes, board, samples=2000):
    return run_out_percents([cards(hole) for hole in holes.split()], cards(board), samples)


@pytest.mark.parametrize(
    ("holes", "board", "expected"),
    [
        ("AsAh KsKh", "2c 7d 9c", [92, 8]),  # 83 of 990 endings bring a king and no ace
        ("AsAh KsKh", "2c 7d 9c 3d", [95, 5]),  # 2 of 44
        ("AsAh KsKh", "2c 7d 9c 3d Kd", [0, 100]),
        ("2c3d 4c5d 6c7d", "As Ks Qs Js Ts", [33, 33, 33]),
    ],
)
def test_a_run_out_is_counted_exactly_from_the_flop_on(holes, board, expected):
    assert percents(holes, board, samples=1) == expected


def test_before_the_flop_a_run_out_is_sampled_the_same_way_every_time():
    assert percents("AsAh KdKc", "") == percents("AsAh KdKc", "") == pytest.approx([81.3, 18.7], abs=2.5)


@pytest.mark.parametrize(
    ("hole", "board", "rivals", "share"),
    [
        ("AsAh", "", 1, 0.852),
        ("AsAh", "", 5, 0.492),
        ("7s2h", "", 1, 0.346),
        ("2c3d", "As Ks Qs Js Ts", 3, 0.25),
    ],
)
def test_the_share_against_random_hands_is_near_the_known_one(hole, board, rivals, share):
    sampled = share_against_random(cards(hole), cards(board), rivals, 3000, Random(0))
    assert sampled == pytest.approx(share, abs=0.025)
