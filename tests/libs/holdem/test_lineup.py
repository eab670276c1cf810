import random

import pytest

from stakehall.holdem import DECK, Lineup, Positions
from stakehall.holdem.events import Posted


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        ([0, 1, 2, 3, 4], Positions(button=1, small=2, big=3)),
        ([0, 1, 3, 4], Positions(button=1, small=None, big=3)),
        ([0, 2, 3, 4], Positions(button=0, small=2, big=3)),
        ([1, 2], Positions(button=2, small=2, big=1)),
    ],
    ids=["nobody out", "the big blind out", "the small blind out", "down to two"],
)
def test_the_big_blind_leads_and_the_button_follows(seats, expected):
    assert Positions(button=0, small=1, big=2).moved_on(seats) == expected


def test_however_players_come_and_go_the_blinds_are_posted_where_the_positions_say_and_never_twice():
    chance, positions = random.Random(0), Positions.first(0, range(9))
    for number in range(500):
        seats = tuple(sorted(chance.sample(range(9), chance.randint(2, 9))))
        last, positions = positions, positions.moved_on(seats)
        hand = Lineup(number, seats, (100,) * len(seats), positions, (5, 10)).deal(DECK)
        posted = {deed.blind: seats[deed.seat] for deed in hand.history if isinstance(deed, Posted)}
        assert (posted.get("small_blind"), posted["big_blind"]) == (positions.small, positions.big)
        assert positions.big != last.big
