"""Waits for the light, and answers it about as fast as a person does."""

from stakehall.engine import Choice, Sight

from .rules import View

# A person's time includes the screen and the network, so these are slower than a bare reflex.
QUICKEST_MS, USUAL_MS, SLOWEST_MS = 260, 370, 650


def choose(sight: Sight) -> Choice | None:
    if sight.view_as(View).phase != "lit":
        return None
    return Choice("click", after_ms=round(sight.random.triangular(QUICKEST_MS, SLOWEST_MS, USUAL_MS)))
