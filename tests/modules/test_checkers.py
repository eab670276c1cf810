import itertools

import pytest

from stakehall.engine import IllegalMove
from tests.support.boards import checkers_position, legal, opening, outcome
from tests.support.matches import play


def test_capturing_is_compulsory():
    assert legal(opening("checkers", "c3-d4 f6-e5")) == ["d4xf6"]


def test_any_chain_may_be_chosen_but_only_whole():
    match = opening("checkers", "e3-f4 f6-e5 d2-e3 g7-f6 f4-g5")
    assert legal(match) == ["f6xh4", "h6xf4xd2"]
    with pytest.raises(IllegalMove):
        play(match, ["h6xf4"])
    assert play(match, ["h6xf4xd2"]).seen(None) == [
        {"type": "jumped", "seat": 1, "origin": "h6", "landings": ["f4", "d2"], "captured": ["g5", "e3"]}
    ]
    assert match.view(None)["pieces"] == [10, 12]


@pytest.mark.parametrize(
    ("dark", "light", "kings", "moves"),
    [
        ("b6", "c7 e7", "", "b6xd8"),
        ("b6", "c7 e7", "b6", "b6xd8xf6"),
        ("c1", "b2 b4 d2 d4", "c1", "c1xa3xc5xe3xc1 c1xe3xc5xa3xc1"),
        ("d4", "c3", "", "d4-c5 d4-e5"),
        ("d4", "e5", "e5", "d4xf6"),
    ],
)
def test_men_and_kings_jump_as_they_should(dark, light, kings, moves):
    assert legal(checkers_position(dark, light, kings)) == moves.split()


def test_a_man_is_crowned_on_the_far_row():
    match = play(checkers_position("b6", "c7 e7"), ["b6xd8"])
    assert match.seen(None)[-1] == {"type": "crowned", "seat": 0, "square": "d8"}
    assert match.view(None)["kings"] == ["d8"]


def test_a_king_may_end_its_chain_where_it_began():
    match = play(checkers_position("c1", "b2 b4 d2 d4", "c1 b4"), ["c1xa3xc5xe3xc1"])
    assert (match.view(None)["kings"], match.view(None)["pieces"]) == (["c1"], [1, 0])
    assert outcome(match) == ((0,), "no_pieces")


def test_a_blocked_side_loses():
    assert outcome(checkers_position("a1", "b2 c3")) == ((1,), "blocked")


def test_the_third_repetition_is_a_draw():
    moves = ["a1-b2", "h8-g7", "b2-a1", "g7-h8"] * 2
    match = play(checkers_position("a1", "h8", "a1 h8"), moves[:-1])
    assert match.result is None
    assert outcome(play(match, moves[-1:])) == ((), "repetition")


def laps(squares):
    return (f"{origin}-{square}" for origin, square in itertools.pairwise(itertools.cycle(squares.split())))


def test_king_steps_alone_draw_after_twice_draw_moves():
    match = checkers_position("c1", "b8", "c1 b8", draw_moves=10)
    turns = zip(laps("c1 d2 e1 f2 e3 d2"), laps("b8 c7 d8 e7 f8 g7 f6 e7 d6 c7"), strict=True)
    moves = list(itertools.islice(itertools.chain.from_iterable(turns), 20))
    assert play(match, moves[:-1]).view(None)["quiet_turns"] == 19
    assert outcome(play(match, moves[-1:])) == ((), "no_progress")


@pytest.mark.parametrize(
    ("move", "expected"), [("e5-f6", ((0,), "blocked")), ("e5-d4", ((), "no_progress")), ("a1-b2", None)]
)
def test_the_80th_quiet_turn_draws_unless_it_blocks_the_rival_or_moves_a_man(move, expected):
    match = checkers_position("a1 e5 g7", "h8", "e5 g7 h8")
    match.game.since_progress *= 80
    assert outcome(play(match, [move])) == expected
