"""Sheds its longest colour, and saves its wilds."""

from stakehall.engine import Sight
from stakehall.rules.shedding.bot import shed, shed_carelessly
from stakehall.rules.shedding.hard_bot import shed_well

from .rules import View


def choose_easy(sight: Sight) -> str:
    return shed_carelessly(sight)


def choose(sight: Sight) -> str:
    return shed(sight, sight.view_as(View))


def choose_hard(sight: Sight) -> str:
    return shed_well(sight, sight.view_as(View), may_bluff=True)
