"""Captures what it can, brings tokens out, and keeps those that have come far out of harm's way."""

from stakehall.engine import Sight

from .rules import Option, View
from .track import LANE, RING, YARD, exposed_square

ENTRY = 20
"""What being out of the yard is worth, in steps."""


def choose(sight: Sight) -> str:
    if "roll" in sight.legal:
        return "roll"
    view = sight.view_as(View)

    def gain(option: Option) -> float:
        origin = view.tokens[sight.seat][option.tokens[0]]
        harm = sum(ENTRY + view.tokens[rival][token] for rival, token in option.captures)
        return _worth(view, sight.seat, option.progress) - _worth(view, sight.seat, origin) + harm

    return f"move {max(view.options, key=gain).tokens[0]}"


def _worth(view: View, seat: int, progress: int) -> float:
    if progress == YARD:
        return 0
    if progress >= LANE:  # nothing can happen to it now, so a roll is better spent on another token
        return ENTRY + LANE + 15 + (progress - LANE) / 2
    lead = progress**2 / 300  # the sooner a token is round, the fewer times it is passed
    return (ENTRY + progress + lead) * _chance_to_survive(view, seat, progress)


def _chance_to_survive(view: View, seat: int, progress: int) -> float:
    square, chance = exposed_square(view.starts[seat], progress), 1.0
    if square is None:
        return chance
    for rival, tokens in enumerate(view.tokens):
        for chaser in tokens if rival != seat else ():
            gap = (square - view.starts[rival]) % RING - chaser
            if chaser != YARD and 0 < gap <= 12 and chaser + gap < LANE:
                chance *= 5 / 6 if gap <= 6 else 0.96
    return chance
