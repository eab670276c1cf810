"""Seeded leagues, with no hall."""

from random import Random

import pytest

from stakehall_history.ratings import Skill, rate


def league(strengths, seats, matches, chance):
    """Each match's winner is drawn in proportion to strength. Gives the ratings at the end."""
    skills = [Skill()] * len(strengths)
    for _ in range(matches):
        table = chance.sample(range(len(strengths)), seats)
        (winner,) = chance.choices(range(seats), [strengths[player] for player in table])
        rated = rate([skills[player] for player in table], [winner])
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
        for seat, (before, after) in enumerate(zip(skills, rate(skills, winners), strict=True)):
            assert after.rating >= before.rating if seat in winners else after.rating <= before.rating
