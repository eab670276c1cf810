"""The bots of the two-seat board games."""

import random

import pytest

from stakehall.engine import Catalog, Sight
from stakehall.engine.selfplay import at_random, play_out
from tests.support.boards import checkers_position, chess_position, opening
from tests.support.matches import start

MATCHES = {
    "tictactoe": 40,
    "four_in_a_row": 10,
    "gomoku": 10,
    "reversi": 6,
    "checkers": 6,
    "chess": 6,
    "dots_and_boxes": 20,
}
"""The slow bots play six, and so may lose none. `benchmarks/board_bots.py` plays more."""


def answers(game, match, tries=3):
    """What the bot plays here, over several seeds."""
    seat, rules = match.to_act[0], match.game.rules.model_dump(mode="json")
    sights = (
        Sight(seat, 2, match.legal(seat), match.view(seat), rules, [], "bot", random.Random(number))
        for number in range(tries)
    )
    return set(map(Catalog.bundled().module(game).brain, sights))


@pytest.mark.parametrize(
    ("game", "options", "matches"),
    [*((game, {}, matches) for game, matches in MATCHES.items()), ("tictactoe", {"infinite": False}, 40)],
)
@pytest.mark.long
def test_a_bot_wins_nine_in_ten_decided_games_against_random_play(game, options, matches):
    brain, won = Catalog.bundled().module(game).brain, []
    for number in range(matches):
        match, seat = start(game, number=number, **options), number % 2
        play_out(match, [at_random, brain] if seat else [brain, at_random], random.Random(number))
        won += [winner == seat for winner in match.result.winners]
    assert len(won) >= matches * 0.7
    assert sum(won) >= len(won) * 0.9


@pytest.mark.parametrize("game", MATCHES)
def test_a_bot_varies_its_opening(game):
    assert len(answers(game, opening(game), tries=8)) >= 3


@pytest.mark.parametrize(
    ("game", "moves", "best"),
    [
        ("tictactoe", "a1 a2 b1 b2 c3 a3", "c1"),
        ("tictactoe", "a1 b2 a2", "a3"),
        ("four_in_a_row", "a b a b a b", "a"),
        ("four_in_a_row", "a b a b a", "a"),
        ("four_in_a_row", "d d e", "c f"),
        ("gomoku", "h8 g8 i8 a1 j8 a3 k8", "l8"),
        ("gomoku", "h8 a1 i8 a3 j8", "g8 k8"),
        ("chess", "f2f3 e7e5 g2g4", "d8h4"),
        ("chess", "e2e4 e7e5 d1h5 g8f6 a2a3", "f6h5"),
        ("dots_and_boxes", "a1-b1 a1-a2 a2-b2", "b1-b2"),
    ],
)
def test_a_bot_takes_what_is_offered_and_stops_what_is_threatened(game, moves, best):
    assert answers(game, opening(game, moves)) <= set(best.split())


def test_the_checkers_bot_takes_the_longer_chain():
    assert answers("checkers", checkers_position("e3", "d4 f4 f6 b8")) == {"e3xg5xe7"}


def test_the_chess_bot_mates_a_bare_king_with_a_queen():
    match = chess_position("8/8/8/4k3/8/8/8/3QK3 w - - 0 1")
    play_out(match, [Catalog.bundled().module("chess").brain] * 2, random.Random(0))
    assert match.result.winners == (0,)


def test_the_dots_bot_declines_two_boxes_to_win_a_longer_chain():
    rows = [f"{left}{row}-{right}{row}" for row in (1, 2, 3) for left, right in ("ab", "bc", "cd", "de")]
    match = opening("dots_and_boxes", " ".join([*rows, "a1-a2", "b1-b2", "c1-c2"]), rows=2, columns=4)
    assert answers("dots_and_boxes", match) == {"e1-e2"}
