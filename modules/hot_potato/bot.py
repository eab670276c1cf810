"""Dawdles while the bomb cannot yet go off, and then is rid of it as fast as a person could be."""

from stakehall.engine import Choice, Sight

from .rules import PotatoRules, View

EASY_MS, NORMAL_MS, HARD_MS = (900, 2000), (300, 700), (120, 250)
"""How long it holds a bomb that could go off."""
AT_EASE_MS = (600, 1500)


def choose_easy(sight: Sight) -> Choice:
    return _throw(sight, EASY_MS)


def choose(sight: Sight) -> Choice:
    return _throw(sight, NORMAL_MS)


def choose_hard(sight: Sight) -> Choice:
    return _throw(sight, HARD_MS)


def _throw(sight: Sight, hurried_ms: tuple[int, int]) -> Choice:
    ticking, rules = sight.view_as(View).ticking, sight.rules_as(PotatoRules)
    safe = ticking is not None and ticking.burnt_ms + AT_EASE_MS[1] < rules.min_fuse
    return Choice(
        sight.random.choice(sight.legal), sight.random.randint(*(AT_EASE_MS if safe else hurried_ms))
    )
