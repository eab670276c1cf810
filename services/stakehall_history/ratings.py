"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from stakehall.events.history_calls import FIRST_RATING

_UNIT = 10**6
_POINTS_PER_MU = 40
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    """In millionths. Rounding after every match keeps a rebuild from depending on where its batches fall."""

    mu: int = round(_MODEL.mu * _UNIT)
    sigma: int = round(_MODEL.sigma * _UNIT)

    @property
    def rating(self) -> int:
        """What the player is very likely to be at least as good as, so that one lucky win tops no board."""
        return FIRST_RATING + round(_POINTS_PER_MU * (self.mu - 3 * self.sigma) / _UNIT)


def rate(skills: Sequence[Skill], winners: Sequence[int]) -> list[Skill]:
    """By seat. Two equal sides, as in a game for pairs, are rated as teams; otherwise each plays alone."""
    seats = range(len(skills))
    losers = [seat for seat in seats if seat not in winners]
    sides = [list(winners), losers] if len(winners) == len(losers) else [[seat] for seat in seats]
    teams = [
        [_MODEL.rating(skills[seat].mu / _UNIT, skills[seat].sigma / _UNIT) for seat in side]
        for side in sides
    ]
    rated = _MODEL.rate(teams, ranks=[1 if side[0] in winners else 2 for side in sides])
    by_seat = {
        seat: Skill(round(member.mu * _UNIT), round(member.sigma * _UNIT))
        for side, team in zip(sides, rated, strict=True)
        for seat, member in zip(side, team, strict=True)
    }
    return [by_seat[seat] for seat in seats]
