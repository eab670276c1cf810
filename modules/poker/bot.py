"""Plays each hand in the style that its id gives it."""

from stakehall.engine import Choice, Sight
from stakehall.holdem.brain import decide, persona_of

from .rules import PokerRules, View


def choose(sight: Sight) -> Choice:
    hand, turn_ms = sight.view_as(View).hand, sight.rules_as(PokerRules).turn_time
    return decide(hand, sight.seat, persona_of(sight.bot), sight.random, turn_ms)
