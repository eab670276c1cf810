"""Plays each hand in the style that its id gives it. The easy and hard bots have styles of their own."""

from stakehall.engine import Choice, Sight
from stakehall.holdem.brain import Persona, decide, decide_well, persona_of
from stakehall.holdem.brain.styles import TIMID

from .rules import PokerRules, View


def choose_easy(sight: Sight) -> Choice:
    return _play(sight, Persona(TIMID))


def choose(sight: Sight) -> Choice:
    return _play(sight, persona_of(sight.bot))


def choose_hard(sight: Sight) -> Choice:
    hand, turn_ms = sight.view_as(View).hand, sight.rules_as(PokerRules).turn_time
    return decide_well(hand, sight.seat, sight.log, sight.random, turn_ms)


def _play(sight: Sight, persona: Persona) -> Choice:
    hand, turn_ms = sight.view_as(View).hand, sight.rules_as(PokerRules).turn_time
    return decide(hand, sight.seat, persona, sight.random, turn_ms)
