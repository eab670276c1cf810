"""Chi-square tests of cards and dice from a mixed seed. `make proofs` gives each 200,000 deals."""

import os
from random import Random

import pytest

from stakehall.audit.randomness import run_trial
from stakehall.engine import RandomStream
from stakehall.engine.shuffle import mix

DEALS = int(os.environ.get("PROOF_DEALS", "1000"))


class SeatStream(RandomStream):
    def __init__(self, seed, label):
        super().__init__(seed, "seat 0")


def trial_with(varying, stream=RandomStream):
    """All is fixed but for the hall's seed, or one seat's entropy."""
    chance = Random(str(varying))

    def new_seed(size):
        key, reveals = bytes(size), ["00" * size, "00" * size]
        if varying == "hall":
            key = chance.randbytes(size)
        elif varying is not None:
            reveals[varying] = chance.randbytes(size).hex()
        return mix(key, reveals)

    return run_trial(DEALS, stream, new_seed)


@pytest.mark.parametrize(("varying", "stream"), [("hall", RandomStream), (0, RandomStream), (1, SeatStream)])
def test_cards_and_dice_are_uniform_with_the_other_sides_entropy_held_fixed(varying, stream):
    trial = trial_with(varying, stream)
    print(f"p over {DEALS} deals:", {test.name: round(test.p, 3) for test in trial.tests})
    assert all(test.passed for test in trial.tests) and trial.valid_decks == DEALS


def test_they_are_not_with_both_sides_held_fixed():
    assert not any(test.passed for test in trial_with(None).tests)
