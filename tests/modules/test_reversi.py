import pytest

from stakehall.engine import IllegalMove
from tests.support.boards import legal, opening, outcome
from tests.support.matches import code, play

GRID = code("reversi").GRID


def position(black, white):
    match = opening("reversi")
    match.game.discs = [GRID.bits(*black.split()), GRID.bits(*white.split())]
    return match


def test_black_has_four_openings():
    assert legal(opening("reversi")) == ["c4", "d3", "e6", "f5"]


def test_a_stuck_seat_is_skipped_and_nobody_may_pass():
    match = opening("reversi", "d3 c3 b3 b2 f5 a3 a1 c1")
    assert (match.to_act, legal(match)) == ((1,), ["e3", "f6"])
    assert match.seen(None)[-1] == {"type": "passed", "seat": 0}
    assert match.view(None)["passed"] == 0
    for seat in 0, 1:
        with pytest.raises(IllegalMove):
            match.play(seat, "pass")
    assert play(match, ["e3"]).view(None)["passed"] is None


def test_the_match_ends_when_neither_can_move():
    match = opening("reversi", "e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert outcome(match) == ((0,), "discs")
    assert match.view(None)["scores"] == [13, 0]


def test_a_run_that_ends_at_the_edge_or_a_gap_does_not_flip():
    match = position(black="c3 c5 h1", white="c2 a1 b1 d1 e1 c4")
    assert play(match, ["c1"]).view(None)["flipped"] == ["c2"]


def test_only_the_nearest_run_flips():
    assert play(position(black="c1 e1", white="b1 d1"), ["a1"]).view(None)["flipped"] == ["b1"]


def test_equal_counts_draw():
    match = position(black=" ".join(GRID.names[2:32]), white=" ".join(["b1", *GRID.names[32:]]))
    assert outcome(play(match, ["a1"])) == ((), "discs")
    assert match.view(None)["scores"] == [32, 32]
