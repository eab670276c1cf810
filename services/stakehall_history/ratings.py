"""Ratings, by openskill's Plackett-Luce model."""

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


def _meet_all(seat: int, skills: Sequence[Skill], places: Sequence[int]) -> Skill:
    """Rates one player against each rival in turn, in an order that does not depend on the seats."""
    skill = skills[seat]
    for rival, place in sorted(zip(skills, places, strict=True)):
        if place > places[seat]:
            (skill,), _ = _rate_teams([[skill], [rival]])
        elif place < places[seat]:
            _, (skill,) = _rate_teams([[rival], [skill]])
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
