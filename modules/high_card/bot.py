"""Fills a seat. High Card has no moves, so it only ever waits."""

from stakehall.engine import Sight


def choose(sight: Sight) -> None:
    return None
