import pytest

from stakehall.engine import IllegalMove
from tests.support.boards import opening, outcome
from tests.support.matches import play

FAR_APART = "a15 c15 e15 g15 i15 k15"


def stones(black, white=FAR_APART):
    """Plays both lists in turn, and stops with the last stone of the one that is under test."""
    moves = [move for pair in zip(black.split(), white.split(), strict=False) for move in pair]
    return opening("gomoku", " ".join(moves[:-1] if white == FAR_APART else moves))


def test_six_in_a_row_wins_for_either_colour():
    six = "c8 d8 e8 g8 h8 f8"
    assert outcome(stones(six)) == ((0,), "line")
    assert outcome(stones(FAR_APART, six)) == ((1,), "line")
    assert stones(six).view(None)["line"] == sorted(six.split())


def test_five_closed_at_both_ends_wins():
    assert outcome(opening("gomoku", "c8 b8 d8 h8 e8 a1 f8 a3 g8")) == ((0,), "line")


def test_lines_do_not_wrap_round_the_edges():
    assert stones("m1 n1 o1 a2 b2").result is None


def test_a_line_is_counted_both_ways_from_the_new_stone():
    assert outcome(stones("a5 b4 d2 e1 c3")) == ((0,), "line")


def test_two_open_threes_at_once_are_legal():
    assert stones("f8 g8 h6 h7 h8").to_act == (1,)


@pytest.mark.parametrize("move", ["h08", "p1", "a16", "h8"])
def test_a_point_that_is_misspelt_off_the_board_or_taken_is_refused(move):
    with pytest.raises(IllegalMove):
        opening("gomoku", f"h8 {move}")


def test_a_full_board_with_no_line_is_a_draw():
    match = opening("gomoku", size=9)
    sides = [[], []]
    for cell, name in enumerate(match.legal(0)):
        sides[(cell % 9 + cell // 9 * 2) // 2 % 2].append(name)
    play(match, [sides[turn % 2][turn // 2] for turn in range(81)])
    assert outcome(match) == ((), "board_full")
