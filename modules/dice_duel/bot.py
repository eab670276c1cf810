"""Throws: there is nothing to decide."""

from stakehall.engine import Sight


def choose(sight: Sight) -> str:
    return "throw"
