import itertools

import pytest

from stakehall.engine import IllegalMove
from tests.support.matches import play, start

SIX_MOVES = "a1 a2 b1 b2 c3 a3"


def after(moves, **options):
    """The match, and the seats of X and O."""
    match = start("tictactoe", **options)
    x = match.to_act[0]
    return play(match, moves.split()), x, 1 - x


def test_a_fading_mark_counts_in_a_line_and_then_stays():
    match, x, _ = after(f"{SIX_MOVES} c1")
    assert match.result.winners == (x,)
    assert match.view(None)["line"] == ["a1", "b1", "c1"]
    assert match.view(None)["board"].count(x) == 4


def test_a_fading_mark_still_fills_its_square():
    match, _, _ = after(SIX_MOVES)
    assert sorted(match.view(None)["fading"]) == ["a1", "a2"]
    with pytest.raises(IllegalMove):
        play(match, ["a1"])


def test_a_fourth_mark_frees_the_oldest_square_at_once():
    match, x, o = after(f"{SIX_MOVES} c2")
    assert match.seen(None)[-1] == {"type": "faded", "seat": x, "square": "a1"}
    assert play(match, ["a1"]).result.winners == (o,)


def test_nothing_fades_in_the_classic_game():
    match, x, _ = after(SIX_MOVES, infinite=False)
    assert match.view(None)["fading"] == []
    assert play(match, ["c2"]).view(None)["board"].count(x) == 4


def test_the_last_square_can_win():
    match, x, _ = after("a1 b1 c1 a2 b2 c2 b3 a3 c3", infinite=False)
    assert match.result.winners == (x,)


def test_a_full_board_with_no_line_is_a_draw():
    match, _, _ = after("b2 a1 c1 a3 a2 c2 b1 b3 c3", infinite=False)
    assert (match.result.winners, match.result.reason) == ((), "board_full")


@pytest.mark.parametrize(("last", "wins"), [("b2", True), ("c3", False)])
def test_move_100_wins_with_a_line_and_draws_without(last, wins):
    circuit = itertools.cycle(["b1", "a1", "a2", "c1", "c2", "a3", "b3", "c3"])
    moves = list(itertools.islice(circuit, 4, 103))
    match, _, o = after(" ".join(moves))
    assert (match.result, match.view(None)["moves_left"]) == (None, 1)
    assert play(match, [last]).result.winners == ((o,) if wins else ())
