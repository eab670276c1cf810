"""Sheds its longest colour, and saves its wilds."""

from stakehall.engine import Sight
from stakehall.rules.shedding.bot import shed

from .rules import View


def choose(sight: Sight) -> str:
    return shed(sight, sight.view_as(View))
