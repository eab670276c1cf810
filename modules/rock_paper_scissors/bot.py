"""Picks evenly at random, which no rival can exploit."""

from stakehall.engine import Sight


def choose(sight: Sight) -> str:
    return sight.random.choice(sight.legal)
