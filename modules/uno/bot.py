"""Sheds as in any such game, answers a penalty when it can, and now and then doubts a Wild +4."""

from stakehall.engine import Sight
from stakehall.rules.shedding.bot import shed, shed_carelessly
from stakehall.rules.shedding.hard_bot import shed_well

from .rules import View

DOUBT_PER_CARD = 0.05
"""The more cards the accused holds, the likelier it is that one had the colour."""


def choose_easy(sight: Sight) -> str:
    return shed_carelessly(sight)


def choose(sight: Sight) -> str:
    view = sight.view_as(View)
    move = shed(sight, view)
    doubt = 0 if view.accused is None else DOUBT_PER_CARD * (view.counts[view.accused] - 2)
    return "ch" if move == "pa" and sight.random.random() < doubt else move


def choose_hard(sight: Sight) -> str:
    """Seldom challenges, until it has caught that player bluffing."""
    view = sight.view_as(View)
    move = shed_well(sight, view, may_bluff=False)
    if move != "pa" or view.accused is None:
        return move
    verdicts = [event["verdict"] for event in sight.log if event.get("accused") == view.accused]
    return "ch" if sight.random.random() < (verdicts.count("bluff") + 0.1) / (len(verdicts) + 1) else move
