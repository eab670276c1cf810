"""How a pool is shared among the places."""

from collections import Counter
from collections.abc import Sequence


def split(pool: int, prizes: Sequence[int], places: Sequence[int]) -> list[int]:
    """Each player's chips, for places in the order of the standings. They add up to the pool.

    Level players share the prizes of the places that they cover. The prizes of places that nobody fills go
    to the filled ones, in proportion. Each share is rounded down, and the odd chips go one each from the top.
    """
    filled, level = prizes[: len(places)], Counter(places)
    chips = [
        pool * sum(filled[place - 1 : place - 1 + level[place]]) // (sum(filled) * level[place])
        for place in places
    ]
    odd = pool - sum(chips)
    return [share + (rank < odd) for rank, share in enumerate(chips)]
