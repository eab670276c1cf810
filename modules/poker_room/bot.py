"""Plays each hand in the style that its id gives it."""

from stakehall.engine import Choice, Sight
from stakehall.holdem.brain import decide, persona_of

from .view import View


def choose(sight: Sight) -> Choice | None:
    view = sight.view_as(View)
    if not (view.hand and view.hand.offer):
        return None
    persona = persona_of(sight.bot, styles_enabled=view.terms.bot_styles_enabled)
    return decide(view.hand, sight.seat, persona, sight.random, view.terms.turn_time_ms)
