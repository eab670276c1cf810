"""Waits for the light, and answers it about as fast as a person does."""

from stakehall.engine import Choice, Sight

from .rules import View

# A person's time includes the screen and the network, so these are slower than a bare reflex.
EASY_MS, NORMAL_MS, HARD_MS = (380, 550, 950), (260, 370, 650), (190, 250, 380)
"""The quickest, the usual and the slowest."""


def choose_easy(sight: Sight) -> Choice | None:
    return _react(sight, *EASY_MS)


def choose(sight: Sight) -> Choice | None:
    return _react(sight, *NORMAL_MS)


def choose_hard(sight: Sight) -> Choice | None:
    return _react(sight, *HARD_MS)


def _react(sight: Sight, quickest_ms: int, usual_ms: int, slowest_ms: int) -> Choice | None:
    if sight.view_as(View).phase != "lit":
        return None
    return Choice("click", after_ms=round(sight.random.triangular(quickest_ms, slowest_ms, usual_ms)))
