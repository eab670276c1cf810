"""Seeded leagues, with no hall."""

from random import Random

import pytest
from openskill.models import PlackettLuce

from stakehall.engine.places import places_by, places_from_winners
from stakehall_history.ratings import Skill, duel, rate


def league(strengths, seats, matches, chance):
    """Each match's winner is drawn in proportion to strength. Gives the ratings at the end."""
    skills = [Skill()] * len(strengths)
    for _ in range(matches):
        table = chance.sample(range(len(strengths)), seats)
        (winner,) = chance.choices(range(seats), [strengths[player] for player in table])
        rated = rate([skills[player] for player in table], places_from_winners([winner], seats))
        for seat, (player, skill) in enumerate(zip(table, rated, strict=True)):
            change = skill.rating - skills[player].rating
            assert change >= 0 if seat == winner else change <= 0
            skills[player] = skill
    return [skill.rating for skill in skills]


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_player_who_never_wins_ends_below_where_they_began(seats):
    ratings = league([0, *[1] * (seats - 1)], seats, 100, Random(seats))
    assert ratings[0] < Skill().rating < min(ratings[1:])


@pytest.mark.parametrize("seats", range(2, 7))
def test_ratings_order_players_by_their_true_strength(seats):
    ratings = league([1, 2, 4, 8, 16, 32], seats, 900, Random(seats))
    assert ratings == sorted(ratings)


def test_a_loss_never_raises_a_rating_whatever_the_table():
    chance = Random(1)
    for _ in range(400):
        seats = chance.randint(2, 6)
        skills = [
            Skill(chance.randrange(60 * 10**6), chance.randrange(10**6, Skill().sigma)) for _ in range(seats)
        ]
        winners = chance.sample(range(seats), chance.randrange(1, seats))
        for seat, (before, after) in enumerate(
            zip(skills, rate(skills, places_from_winners(winners, seats)), strict=True)
        ):
            assert after.rating >= before.rating if seat in winners else after.rating <= before.rating


@pytest.mark.parametrize("seats", range(3, 10))
def test_among_equals_each_place_is_rated_above_the_next(seats):
    ratings = [skill.rating for skill in rate([Skill()] * seats, range(1, seats + 1))]
    assert ratings == sorted(set(ratings), reverse=True)
    assert ratings[-1] < Skill().rating < ratings[1]


def test_players_who_never_win_are_still_ordered_by_their_places():
    chance, skills = Random(1), [Skill()] * 5
    for _ in range(150):
        skills = rate(skills, places_by([chance.gauss(mean, 1) for mean in (0, 1, 2, 3, 99)]))
    ratings = [skill.rating for skill in skills]
    assert ratings == sorted(set(ratings))


def test_a_duel_is_rated_as_the_library_rates_it():
    chance, model = Random(1), PlackettLuce()
    for _ in range(200):
        pair = [
            Skill(chance.randint(-20 * 10**6, 90 * 10**6), chance.randint(10**5, 9 * 10**6)) for _ in "ab"
        ]
        teams = model.rate([[model.rating(each.mu / 10**6, each.sigma / 10**6)] for each in pair])
        for ours, (theirs,) in zip(duel(*pair), teams, strict=True):
            assert ours == pytest.approx((theirs.mu * 10**6, theirs.sigma * 10**6), abs=1)
