import pytest

from stakehall.engine import IllegalMove
from tests.support.boards import legal, opening, outcome
from tests.support.matches import play, random_walk


@pytest.mark.parametrize("line", ["b1-a1", "a1-b2", "a1-c1", "f1-g1", "a1-a2"])
def test_a_reversed_diagonal_long_outside_or_drawn_line_is_refused(line):
    with pytest.raises(IllegalMove):
        opening("dots_and_boxes", f"a1-a2 {line}")


def test_the_fourth_side_takes_the_box_and_another_turn():
    match = opening("dots_and_boxes", "a1-b1 a1-a2 a2-b2 b1-b2")
    assert (match.view(None)["boxes"][0][0], match.to_act) == (1, (1,))


def test_two_boxes_at_once_earn_one_extra_turn():
    match = opening("dots_and_boxes", "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 b1-b2")
    assert match.seen(None)[-1] == {"type": "closed", "seat": 0, "boxes": ["a1", "b1"]}
    assert (match.view(None)["scores"], match.to_act) == ([2, 0], (0,))
    assert play(match, ["e6-f6"]).to_act == (1,)


def test_play_goes_on_past_a_majority_to_the_last_line():
    match = opening("dots_and_boxes")
    leads = [max(match.view(None)["scores"]) for _ in random_walk(match, 0) if not match.result]
    scores = match.view(None)["scores"]
    assert max(leads) >= 13
    assert (match.moves, sum(scores)) == (60, 25)
    assert outcome(match) == ((scores.index(max(scores)),), "boxes")


def test_the_sheet_need_not_be_square():
    lines = legal(opening("dots_and_boxes", rows=2, columns=3))
    assert (len(lines), max(dot for line in lines for dot in line.split("-"))) == (17, "d3")


def test_equal_counts_draw():
    moves = "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 a3-b3 b3-c3 a2-a3 b1-b2 c2-c3 b2-b3"
    match = opening("dots_and_boxes", moves, rows=2, columns=2)
    assert outcome(match) == ((), "boxes")
