"""Sheds as in any such game, answers a penalty when it can, and now and then doubts a Wild +4."""

from stakehall.engine import Sight
from stakehall.rules.shedding.bot import shed

from .rules import View

DOUBT_PER_CARD = 0.05
"""The more cards the accused holds, the likelier it is that one had the colour."""


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    move = shed(sight, view)
    doubt = 0 if view.accused is None else DOUBT_PER_CARD * (view.counts[view.accused] - 2)
    return "ch" if move == "pa" and sight.random.random() < doubt else move
