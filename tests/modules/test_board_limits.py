"""The ranges, clocks and bounds of the two-seat board games."""

import pytest

from stakehall.engine import RandomStream
from tests.support.boards import legal
from tests.support.matches import seed, start
from tests.support.trials import assert_range

TURN_TIMES_MS = {
    "tictactoe": 15_000,
    "four_in_a_row": 20_000,
    "gomoku": 30_000,
    "reversi": 30_000,
    "checkers": 30_000,
    "chess": 60_000,
    "dots_and_boxes": 20_000,
}


@pytest.mark.parametrize(
    ("game", "key", "least", "default", "most"),
    [
        ("tictactoe", "max_moves", 10, 100, 1000),
        ("gomoku", "size", 9, 15, 19),
        ("checkers", "draw_moves", 10, 40, 100),
        ("dots_and_boxes", "rows", 2, 5, 8),
        ("dots_and_boxes", "columns", 2, 5, 8),
    ],
)
def test_a_key_keeps_to_its_range(game, key, least, default, most):
    assert getattr(start(game).game.rules, key) == default
    assert_range(game, key, least, most)


@pytest.mark.parametrize(
    ("game", "options", "turns"),
    [
        ("tictactoe", {}, 100),
        ("tictactoe", {"infinite": False}, 9),
        ("four_in_a_row", {}, 42),
        ("gomoku", {}, 225),
        ("gomoku", {"size": 9}, 81),
        ("reversi", {}, 60),
        ("checkers", {}, 800),
        ("chess", {}, 1200),
        ("dots_and_boxes", {}, 60),
        ("dots_and_boxes", {"rows": 2, "columns": 3}, 17),
    ],
)
def test_the_bound_is_so_many_full_turns(game, options, turns):
    assert start(game, **options).game.bound_ms() == turns * TURN_TIMES_MS[game]


@pytest.mark.parametrize("game", TURN_TIMES_MS)
def test_a_late_seat_plays_a_random_legal_move_and_the_next_gets_a_fresh_clock(game):
    late, prompt = start(game), start(game)
    assert late.deadline == TURN_TIMES_MS[game]
    late.expire()
    prompt.play(prompt.to_act[0], RandomStream(seed(0), "automatic").choice(legal(prompt)))
    assert late.view(None) == prompt.view(None)
    assert late.deadline == 2 * TURN_TIMES_MS[game]


@pytest.mark.parametrize("game", TURN_TIMES_MS)
def test_either_seat_may_be_drawn_to_start(game):
    matches = [start(game, number=number) for number in range(12)]
    assert {(match.to_act, match.view(None)["first"]) for match in matches} == {((0,), 0), ((1,), 1)}
