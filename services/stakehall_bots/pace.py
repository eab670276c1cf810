"""How long a bot seems to think."""

from random import Random

from stakehall.engine import Choice

MARGIN_MS = 1000
"""Kept clear before a deadline, for the move to arrive. A short clock keeps half of itself."""


def wait_ms(answer: str | Choice, choices: int, pace_ms: int, left_ms: int | None, random: Random) -> float:
    """From being asked to moving. `left_ms` is from being asked to the deadline."""
    if isinstance(answer, Choice):
        wanted_ms = float(answer.after_ms)
    else:
        # Like a person: mostly about the same, now and then slow, and quick when there is no choice.
        wanted_ms = pace_ms * random.triangular(0.4, 1.9, 0.7) * (1 if choices > 1 else 0.6)
    return wanted_ms if left_ms is None else min(wanted_ms, left_ms - min(MARGIN_MS, left_ms / 2))
