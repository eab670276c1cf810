"""Captures what it can, brings tokens out, and keeps those that have come far out of harm's way.

The hard bot weighs the whole board after each move, with the threats that its own tokens make.
"""

from math import prod

from stakehall.engine import Sight

from .rules import Option, View
from .track import HOME, LANE, RING, SAFE, YARD, exposed_square

ENTRY = 20
"""What being out of the yard is worth, in steps."""


def choose_easy(sight: Sight) -> str:
    return sight.random.choice(sight.legal)


def choose(sight: Sight) -> str:
    if "roll" in sight.legal:
        return "roll"
    view = sight.view_as(View)

    def gain(option: Option) -> float:
        origin = view.tokens[sight.seat][option.tokens[0]]
        harm = sum(ENTRY + view.tokens[rival][token] for rival, token in option.captures)
        return _worth(view, sight.seat, option.progress) - _worth(view, sight.seat, origin) + harm

    return f"move {max(view.options, key=gain).tokens[0]}"


def choose_hard(sight: Sight) -> str:
    if "roll" in sight.legal:
        return "roll"
    view = sight.view_as(View)
    rivals = [seat for seat, tokens in enumerate(view.tokens) if tokens and seat != sight.seat]

    def lead(option: Option) -> float:
        tokens = [each.copy() for each in view.tokens]
        tokens[sight.seat][option.tokens[0]] = option.progress
        for rival, token in option.captures:
            tokens[rival][token] = YARD
        theirs = sum(_standing(view, tokens, rival) for rival in rivals) / len(rivals)
        return _standing(view, tokens, sight.seat) - 1.6 * theirs

    return f"move {max(view.options, key=lead).tokens[0]}"


def _standing(view: View, tokens: list[list[int]], seat: int) -> float:
    """In steps. The weights were fitted in games for two against the normal bot."""
    standing = 0.0
    for progress in tokens[seat]:
        square, worth = (view.starts[seat] + progress) % RING, 32 + progress + progress**2 / 400
        if progress >= LANE:
            standing += 99 if progress == HOME else 89
        elif progress != YARD and square in SAFE:
            standing += worth + 6
        elif progress != YARD:
            for rival, chasers in enumerate(tokens):
                if rival != seat and (ahead := (square - view.starts[rival]) % RING) < LANE:
                    worth *= prod(1 - _risk(chaser, ahead - chaser) for chaser in chasers)
            standing += worth
    return standing


def _risk(chaser: int, gap: int) -> float:
    if chaser == YARD:
        return 0.03 * (gap <= 7)
    return 0 if gap <= 0 else 0.28 if gap <= 6 else 0.05 if gap <= 12 else 0.012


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
