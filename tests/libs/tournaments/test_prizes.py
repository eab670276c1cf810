from itertools import pairwise
from random import Random

import pytest

from stakehall.tournaments import split


@pytest.mark.parametrize(
    ("pool", "prizes", "places", "chips"),
    [
        (200, [50, 30, 20], [1, 2, 3, 4], [100, 60, 40, 0]),
        (200, [50, 30, 20], [1, 2, 3, 3], [100, 60, 20, 20]),
        (100, [100], [1, 1, 1, 4], [34, 33, 33, 0]),
        (160, [50, 30, 20], [1, 2], [100, 60]),
        (2, [50, 30, 20], [1, 2, 3], [2, 0, 0]),
        (0, [100], [1, 2], [0, 0]),
    ],
)
def test_level_players_share_and_odd_chips_and_unfilled_places_go_by_the_rule(pool, prizes, places, chips):
    assert split(pool, prizes, places) == chips


def test_the_pool_is_always_paid_whole_and_only_to_places_with_a_prize():
    random = Random(1)
    for _ in range(2000):
        cuts = [0, *sorted(random.sample(range(1, 100), random.randrange(10))), 100]
        prizes = [high - low for low, high in pairwise(cuts)]
        scores = sorted((random.randrange(12) for _ in range(random.randint(2, 64))), reverse=True)
        places = [scores.index(score) + 1 for score in scores]
        pool = random.randrange(10 ** random.randint(1, 15))

        paid = list(zip(places, split(pool, prizes, places), strict=True))

        assert sum(chips for _, chips in paid) == pool
        assert all(chips == 0 for place, chips in paid if place > len(prizes))
        assert all(0 <= one[1] - other[1] <= 1 for one, other in pairwise(paid) if one[0] == other[0])
