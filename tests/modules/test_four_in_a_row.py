import pytest

from stakehall.engine import IllegalMove
from tests.support.matches import code, play, start


def test_a_full_column_is_refused():
    match = play(start("four_in_a_row"), "aaaaaa")
    with pytest.raises(IllegalMove):
        play(match, "a")
    assert match.legal(match.to_act[0]) == list("bcdefg")


@pytest.mark.parametrize(
    ("moves", "line"),
    [("aabbddeec", "a1 b1 c1 d1 e1"), ("abbccdcddgd", "a1 b2 c3 d4"), ("gffeededdad", "g1 f2 e3 d4")],
)
def test_the_first_player_wins_with_a_line(moves, line):
    match = start("four_in_a_row")
    first = match.to_act
    assert play(match, moves).result.winners == first
    assert match.view(None)["line"] == line.split()


@pytest.mark.parametrize("squares", ["a5 a6 b1 b2", "f1 g1 a2 b2"])
def test_lines_do_not_wrap_round_the_edges(squares):
    grid = code("four_in_a_row").GRID
    board = [0 if name in squares else None for name in grid.names]
    assert not any(grid.line_through(board, grid.cells[name], 4) for name in squares.split())


def test_the_last_piece_can_win():
    match = start("four_in_a_row")
    second = 1 - match.to_act[0]
    assert play(match, "afebgbceacfadebffeggdceadcadcfbfagddegcbbg").result.winners == (second,)


def test_a_full_board_with_no_line_is_a_draw():
    result = play(start("four_in_a_row"), "abffacdcadefdgedfgccccdaebgbaefabbbeedfggg").result
    assert (result.winners, result.called_off) == ((), False)
