"""How long a bot may think, and how long it seems to."""

from random import Random

from stakehall.engine import Choice

MARGIN_MS = 1000
"""Kept clear before a deadline, for the move to arrive. A short clock keeps half of itself."""
TURNS_TO_COME = 30
"""A bank is spent as if so many turns were always left."""


def allowance_ms(left_ms: float, *, is_a_bank: bool) -> float:
    """The most that a turn may take, of the time that is left until the deadline."""
    return left_ms / TURNS_TO_COME if is_a_bank else left_ms - min(MARGIN_MS, left_ms / 2)


def wait_ms(answer: str | Choice, choices: int, pace_ms: int, most_ms: float, random: Random) -> float:
    """From being asked to moving."""
    if isinstance(answer, Choice):
        wanted_ms = float(answer.after_ms)
    else:
        # Like a person: mostly about the same, now and then slow, and quick when there is no choice.
        wanted_ms = pace_ms * random.triangular(0.4, 1.9, 0.7) * (1 if choices > 1 else 0.6)
    return min(wanted_ms, most_ms)
