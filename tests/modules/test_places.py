"""Every game's places, at every seat count."""

import random

import pytest

from stakehall.engine import Catalog
from stakehall.engine.places import places_by
from stakehall.rules.shedding.cards import points
from tests.support.matches import random_step, random_walk, start

CATALOG = Catalog.bundled()
GAMES = [module.id for module in CATALOG if not module.is_room]
SHORT = {
    "escoba": {"points": 7},
    "poker": {"starting_points": 200, "hands_per_level": 2},
    "truco": {"points": 9},
    "uno": {"hand_size": 3},
    "pick_a_card": {"hand_size": 3},
}


def played_out(game, seats, number):
    *_, match = random_walk(start(game, seats, number, **SHORT.get(game, {})), number)
    return match


def assert_places_fit_the_result(match):
    result = match.result
    if result.called_off:
        assert result.places is None
        return
    assert len(result.places) == match.seats
    assert result.places == places_by([-place for place in result.places])
    first = tuple(seat for seat, place in enumerate(result.places) if place == 1)
    assert first == (result.winners or tuple(range(match.seats)))


@pytest.mark.parametrize("game", GAMES)
def test_the_winners_are_first_and_whoever_leaves_is_behind_all_who_stay(game):
    for seats in CATALOG.module(game).config.rules.seat_counts:
        chance, match, ahead = random.Random(seats), start(game, seats, seats), []
        while not match.result:
            was_in = match.game.seats_in
            if chance.random() < 0.1:
                match.play(chance.choice(was_in), "resign")
            else:
                random_step(match, chance)
            ahead += [(one, other) for one in match.game.seats_in for other in match.game.out & {*was_in}]
        assert_places_fit_the_result(match)
        if match.result.winners and game != "truco":
            assert all(match.result.places[one] < match.result.places[other] for one, other in ahead)


@pytest.mark.parametrize(
    ("game", "score"),
    [
        ("escoba", lambda match, seat: match.view(None)["scores"][seat]),
        ("generala", lambda match, seat: match.view(None)["totals"][seat]),
        ("ludo", lambda match, seat: sum(match.view(None)["tokens"][seat])),
        ("uno", lambda match, seat: -sum(map(points, match.game.hands[seat]))),
        ("pick_a_card", lambda match, seat: -len(match.game.hands[seat])),
        ("poker", lambda match, seat: -match.view(None)["places"][seat]),
        ("hot_potato", lambda match, seat: [*match.view(None)["blown_up"], seat].index(seat)),
    ],
)
def test_those_who_did_not_win_rank_by_their_games_score(game, score):
    matches = [played_out(game, 4, number) for number in range(2)]
    for match in matches:
        assert_places_fit_the_result(match)
        keys = [(seat in match.result.winners, score(match, seat)) for seat in range(4)]
        assert match.result.places == places_by(keys)
    assert any(len(set(match.result.places)) > 2 for match in matches)


def test_a_served_generala_wins_and_the_rest_follow_by_their_totals():
    game = start("generala", 4).game
    game.totals = [30, 5, 60, 30]
    game.finish([1], "served_generala")
    assert game.result.places == (3, 1, 2, 3)


@pytest.mark.parametrize("seat", range(4))
def test_partners_share_a_place_when_one_of_them_resigns(seat):
    match = start("truco", 4)
    match.play(seat, "resign")
    assert match.result.places == ((1, 3, 1, 3) if seat % 2 else (3, 1, 3, 1))


def test_a_leader_who_resigns_is_last():
    match = start("generala", 3)
    match.game.totals = [90, 10, 20]
    for seat in 0, 2:
        match.play(seat, "resign")
    assert match.result.places == (3, 1, 2)


def test_those_who_run_out_of_time_are_placed_in_that_order():
    match = start("liars_dice", 4, clock="5s")
    late = []
    while not match.result:
        late += match.to_act
        match.expire()
    assert [match.result.places[seat] for seat in late] == [4, 3, 2]
