import pytest

from stakehall.engine import IllegalMove, RandomStream
from tests.support.matches import play, seed, sent_to, start
from tests.support.trials import assert_range

GAME = "rock_paper_scissors"
PICKS = ["paper", "rock", "scissors"]


@pytest.mark.parametrize(("strong", "weak"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_each_pick_beats_one_other(strong, weak):
    assert play(start(GAME, wins_needed=1), [strong, weak]).result.winners == (0,)
    assert play(start(GAME, wins_needed=1), [weak, strong]).result.winners == (1,)


@pytest.mark.parametrize("viewer", [1, None])
def test_a_pick_is_known_to_be_made_but_not_what_it_is(viewer):
    matches = [play(start(GAME), [pick]) for pick in PICKS]
    first, *others = [(sent_to(match, viewer), match.seen(viewer)) for match in matches]
    assert others == [first, first]
    assert (matches[0].to_act, matches[0].view(viewer)["picked"]) == ((1,), [True, False])
    assert matches[0].view(0)["picks"] == ["paper", None]


def test_a_pick_is_final_and_leaves_the_clock_running():
    match = start(GAME)
    match.play(0, "rock", at=9000)
    with pytest.raises(IllegalMove):
        match.play(0, "paper")
    assert match.deadline == 10_000


@pytest.mark.parametrize("number", range(4))
def test_one_deadline_picks_for_both_with_a_draw_each(number):
    match, stream = start(GAME, number=number), RandomStream(seed(number), "automatic")
    match.expire()
    assert match.view(None)["picks"] == [stream.choice(PICKS), stream.choice(PICKS)]


def test_ties_score_nothing():
    match = start(GAME)
    for picks in "rock scissors", "rock rock", "paper paper", "rock paper":
        play(match, picks.split()).expire()
    assert (match.view(None)["wins"], match.to_act) == ([1, 1], (0, 1))
    assert [past["winner"] for past in match.view(None)["history"]] == [0, None, None, 1]


def test_resigning_reveals_no_pick():
    match = play(start(GAME), ["rock"])
    match.play(1, "resign")
    assert (match.view(1)["picks"], match.game.reveals_seed) == ([None, None], False)


def test_the_bound_is_34_rounds():
    assert start(GAME).game.bound_ms() == 34 * 12_000


def test_wins_needed_is_1_to_10():
    assert_range(GAME, "wins_needed", 1, 10)
    assert start(GAME, wins_needed=10).view(None)["wins_needed"] == 10
