"""Finishing places. A place is one more than the number of those ahead, so a tie reads 1, 2, 2, 4."""

from collections.abc import Sequence
from typing import Any


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """The place of each key. A higher key is better."""
    return tuple(1 + sum(other > key for other in keys) for key in keys)


def places_from_winners(winners: Sequence[int], seats: int) -> tuple[int, ...]:
    """For a match of which only the winners are known: all the others share a place."""
    return places_by([seat in winners for seat in range(seats)])
