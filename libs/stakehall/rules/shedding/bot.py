"""Sheds the longest colour, saves wilds for last, and turns on a neighbour who is nearly out."""

from stakehall.engine import Sight
from stakehall.rules.shedding.cards import WILD_FOUR, figure, is_wild, most_held, penalty_of
from stakehall.rules.shedding.moves import Play
from stakehall.rules.shedding.view import TableView

_NEARLY_OUT = 2
_OVERSIGHTS = 0.15


def shed(sight: Sight, view: TableView) -> str:
    colour = most_held(view.hand)
    if view.colour is None:
        return f"co {colour}"
    if plays := [play for play in plays_in(sight) if play.colour in ("", colour)]:
        return str(max(plays, key=lambda play: _merit(play, view) + sight.random.random()))
    return "pe" if "pe" in sight.legal else "pa"


def shed_carelessly(sight: Sight) -> str:
    """Plays any card and names any colour, and now and then misses that it could play."""
    plays = plays_in(sight)
    if plays and sight.random.random() > _OVERSIGHTS:
        return str(sight.random.choice(plays))
    return next((move for move in ("pe", "pa") if move in sight.legal), None) or sight.random.choice(
        sight.legal
    )


def plays_in(sight: Sight) -> list[Play]:
    return [Play.read(move.removeprefix("pl ")) for move in sight.legal if move.startswith("pl ")]


def _merit(play: Play, view: TableView) -> int:
    if play.copies == len(view.hand):
        return 1000
    threatened = view.counts[view.order[1]] <= _NEARLY_OUT
    if is_wild(play.card):
        bluff = play.card == WILD_FOUR and any(card[0] == view.colour for card in view.hand)
        return (20 if threatened and penalty_of(play.card) and not bluff else -10) - play.copies - 10 * bluff
    hinders = not figure(play.card).isdigit()
    same_colour = sum(card[0] == play.card[0] for card in view.hand)
    return 4 * play.copies + 2 * same_colour + hinders * (30 if threatened else 1)
