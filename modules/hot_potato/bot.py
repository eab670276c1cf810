"""Dawdles while the bomb cannot yet go off, and then is rid of it as fast as a person could be."""

from stakehall.engine import Choice, Sight

from .rules import PotatoRules, View

HURRIED_MS = (300, 700)
AT_EASE_MS = (600, 1500)


def choose(sight: Sight) -> Choice:
    ticking, rules = sight.view_as(View).ticking, sight.rules_as(PotatoRules)
    safe = ticking is not None and ticking.burnt_ms + AT_EASE_MS[1] < rules.min_fuse
    return Choice(
        sight.random.choice(sight.legal), sight.random.randint(*(AT_EASE_MS if safe else HURRIED_MS))
    )
