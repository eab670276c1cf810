"""Ratings, by openskill's Plackett-Luce model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from stakehall.messages.calls.history import FIRST_RATING

WHOLE = 1000
"""The weight of a match that counts in full."""
ESTABLISHED = 10 * WHOLE
"""A rating is provisional until its matches weigh this much together."""
MAX_REPEATS = 20

_KEPT_AT_EACH_REPEAT = 0.75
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

    def toward(self, after: "Skill", weight: int) -> "Skill":
        """Takes that share of the step."""
        mu, sigma = self
        return Skill(mu + (after.mu - mu) * weight // WHOLE, sigma + (after.sigma - sigma) * weight // WHOLE)


def weight_after(repeats: int) -> int:
    """What a match counts for against a rival who has been met that many times in the last day."""
    return round(WHOLE * _KEPT_AT_EACH_REPEAT**repeats) if repeats < MAX_REPEATS else 0


def share_beaten(places: Sequence[int], seat: int) -> float:
    """Of the seats that ended in another place, the share that ended behind. A draw is a half."""
    others = [place for place in places if place != places[seat]]
    return sum(place > places[seat] for place in others) / len(others) if others else 0.5


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills after a match, by seat. A win never lowers a rating, and the last place never raises one.

    Each has beaten all who are placed behind, and nothing is learnt about two who share a place. Two equal
    sides, as in a game for pairs, are rated as teams.
    """
    if len(skills) == 2 and places[0] != places[1]:
        winner = int(places[1] < places[0])
        before = skills[winner], skills[1 - winner]
        first, second = duel(*before)
        after = [_in_direction(before[0], first, won=True), _in_direction(before[1], second, won=False)]
        return after[::-1] if winner else after
    seats = range(len(skills))
    groups = [[seat for seat in seats if places[seat] == place] for place in sorted(set(places))]
    if len(groups) == 1:
        return [team[0] for team in _rate_teams([[skill] for skill in skills], is_drawn=True)]
    if len(groups) == 2 and len(groups[0]) == len(groups[1]):
        won, lost = _rate_teams([[skills[seat] for seat in group] for group in groups])
        rated = dict(zip([*groups[0], *groups[1]], [*won, *lost], strict=True))
    else:
        rated = {seat: _meet_all(seat, skills, places) for seat in seats}
    for seat in seats:
        if places[seat] in (1, max(places)):
            rated[seat] = _in_direction(skills[seat], rated[seat], won=places[seat] == 1)
    return [rated[seat] for seat in seats]


def duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    """The model's formula for two players. The library's general one takes ten times as long."""
    variances = [(skill.sigma / _UNIT) ** 2 + _MODEL.tau**2 for skill in (winner, loser)]
    spread = math.sqrt(sum(variances) + 2 * _MODEL.beta**2)
    surprise = 1 / (1 + math.exp((winner.mu - loser.mu) / _UNIT / spread))

    def after(skill: Skill, variance: float, sign: int) -> Skill:
        kept = max(1 - surprise * (1 - surprise) * variance**1.5 / spread**3, _MODEL.kappa)
        step = sign * surprise * variance / spread
        return Skill(skill.mu + round(step * _UNIT), round(math.sqrt(variance * kept) * _UNIT))

    return after(winner, variances[0], 1), after(loser, variances[1], -1)


def _meet_all(seat: int, skills: Sequence[Skill], places: Sequence[int]) -> Skill:
    """Rates one player against each rival in turn, in an order that does not depend on the seats."""
    skill = skills[seat]
    for rival, place in sorted(zip(skills, places, strict=True)):
        if place > places[seat]:
            skill, _ = duel(skill, rival)
        elif place < places[seat]:
            _, skill = duel(rival, skill)
    return skill


def _in_direction(before: Skill, after: Skill, *, won: bool) -> Skill:
    """Keeps the old uncertainty where the new one would move the rating against the result."""
    is_wrong = after.rating < before.rating if won else after.rating > before.rating
    return Skill(after.mu, before.sigma) if is_wrong else after


def _rate_teams(teams: Sequence[Sequence[Skill]], *, is_drawn: bool = False) -> list[list[Skill]]:
    """The best team comes first. Given ranks, openskill would sort the teams and sort them back."""
    ratings = [[_MODEL.rating(skill.mu / _UNIT, skill.sigma / _UNIT) for skill in team] for team in teams]
    return [
        [Skill(round(member.mu * _UNIT), round(member.sigma * _UNIT)) for member in team]
        for team in _MODEL.rate(ratings, ranks=[1.0] * len(teams) if is_drawn else None)
    ]
