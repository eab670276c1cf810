from itertools import combinations, product

import pytest

from stakehall.engine import ConfigError, RandomStream
from tests.support.matches import code, play, seed, sent_to, start, start_where
from tests.support.trials import assert_range, assert_refused, kinds, wins_against_random

GAME = "battleship"
FLEET = [["a1", "b1", "c1"], ["e6", "e7"]]


def battle():
    """Both seats have FLEET, and seat 0 fires first."""
    match = start_where(lambda match: play(match, ["ready"] * 2).to_act == (0,), GAME, fleet=[3, 2])
    match.game.fleets = [[tuple(ship) for ship in FLEET] for _ in range(2)]
    return match


def points(ship):
    return [(ord(square[0]) - ord("a"), int(square[1:]) - 1) for square in ship]


@pytest.mark.parametrize(
    ("size", "fleet"), [(10, [2, 3, 5, 3, 4]), (9, [5] * 4), (9, [1] * 12), (12, [5] * 7), (12, [2] * 14)]
)
def test_ships_lie_straight_and_never_touch_even_in_the_fullest_sea(size, fleet):
    for number in range(10):
        laid = code(GAME, "fleet").lay_fleet(size, fleet, RandomStream(seed(number), "deal"))
        ships = [points(ship) for ship in laid]
        assert [len(ship) for ship in ships] == sorted(fleet, reverse=True)
        for ship in ships:
            (x, y), steps = ship[0], range(len(ship))
            assert ship in ([(x + step, y) for step in steps], [(x, y + step) for step in steps])
            assert max(ship[-1]) < size
        for one, other in combinations(ships, 2):
            assert all(max(abs(x - u), abs(y - v)) > 1 for (x, y), (u, v) in product(one, other))


def test_a_ship_on_a1_to_c1_keeps_others_off_the_corner_at_d2():
    (berth,) = [berth for berth in code(GAME, "fleet").berths(10, 3) if berth.ship == ("a1", "b1", "c1")]
    assert berth.clearance == {"a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2"}


def test_every_place_for_a_ship_counts_once():
    assert [len(code(GAME, "fleet").berths(10, length)) for length in (1, 2, 5)] == [100, 180, 120]


def test_ready_is_final_and_nobody_shoots_during_placement():
    match = play(start(GAME), ["ready"])
    for seat, move in (0, "shuffle"), (0, "e7"), (1, "e7"):
        assert_refused(match, seat, move)
    assert [waters["ready"] for waters in match.view(None)["waters"]] == [True, False]


def test_a_shuffle_at_29s_gives_the_fleet_that_fights_at_30s():
    match = play(start(GAME), ["ready"])
    first = match.view(1)["fleets"]
    match.play(1, "shuffle", at=29_000)
    last = match.view(1)["fleets"]
    assert last != first
    assert (kinds(match, 0), kinds(match), kinds(match, 1)) == ([], [], ["laid"])
    match.expire()
    assert (match.at, match.view(1)["phase"], match.view(1)["fleets"]) == (30_000, "battle", last)
    assert match.deadline == 50_000


def test_each_seat_has_its_own_shuffles():
    match = play(start(GAME, max_shuffles=2), ["shuffle"] * 2)
    assert (match.legal(0), match.legal(1)) == (["ready"], ["ready", "shuffle"])
    assert [match.view(seat)["shuffles_left"] for seat in (0, 1, None)] == [0, 2, None]


def test_both_seats_may_shoot_a_cell_but_neither_twice():
    match = play(battle(), ["e7", "e7"])
    assert_refused(match, 0, "e7")
    assert match.to_act == (0,)


def test_a_hit_does_not_say_which_ship_and_earns_no_extra_shot():
    one, other = battle(), battle()
    other.game.fleets[1] = [("e7", "f7", "g7"), ("a1", "a2")]
    for match in one, other:
        match.play(0, "e7")
        assert (match.seen(0), match.to_act) == ([{"type": "hit", "seat": 0, "square": "e7"}], (1,))
    assert sent_to(one, 0) == sent_to(other, 0)


def test_a_sunk_ship_is_shown_and_the_cells_beside_it_are_still_to_shoot():
    match = play(battle(), ["e7", "j1", "e6"])
    waters = match.view(None)["waters"][1]
    assert (kinds(match), waters["sunk"], waters["afloat"]) == (["sunk"], [["e6", "e7"]], [3])
    assert waters["misses"] == []
    assert kinds(play(match, ["j2", "e8"])) == ["missed"]


def test_the_last_ship_wins_with_no_answering_shot_and_shows_both_fleets():
    match = play(battle(), [square for square in ("a1", "b1", "c1", "e6") for _ in range(2)])
    assert [match.view(seat)["fleets"] for seat in (0, None)] == [[FLEET, None], [None, None]]
    match.play(0, "e7")
    assert (match.result.winners, match.view(None)["fleets"]) == ((0,), [FLEET, FLEET])


@pytest.mark.parametrize(("moves", "shown"), [([], True), (["shuffle"], False)])
def test_the_seed_is_shown_only_if_no_fleet_was_shuffled_away(moves, shown):
    match = play(start(GAME, fleet=[1]), [*moves, "ready", "ready"])
    play(match, match.game.fleets[1 - match.to_act[0]][0])
    assert (match.result.reason, match.game.reveals_seed) == ("fleet_sunk", shown)


def test_resigning_shows_no_fleet():
    match = battle()
    match.play(1, "resign")
    assert (match.view(0)["fleets"], match.game.reveals_seed) == ([FLEET, None], False)


def test_the_bound_is_the_placement_and_199_shots():
    assert start(GAME).game.bound_ms() == 30_000 + 199 * 20_000


@pytest.mark.parametrize(("key", "least", "most"), [("size", 9, 12), ("max_shuffles", 0, 200)])
def test_config_ranges(key, least, most):
    assert_range(GAME, key, least, most)


@pytest.mark.parametrize("fleet", [[], [0], [6], [5, 5, 5, 5, 4, 1]])
def test_a_fleet_that_is_empty_misshapen_or_too_large_is_refused(fleet):
    with pytest.raises(ConfigError, match="fleet"):
        start(GAME, fleet=fleet)


def test_the_largest_fleet_may_be_written_as_plain_text():
    assert start(GAME, fleet="5, 5, 5, 5, 5").view(None)["waters"][0]["afloat"] == [5] * 5


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, matches=5) == 5
