import pytest

from stakehall.engine import IllegalMove, Match, MatchOver, NotYourTurn, UnknownGame
from stakehall.engine.match import LAST_RESORT_GRACE_MS
from tests.support.boards import opening
from tests.support.matches import everything, start
from tests.support.trials import kinds

TURN_MS = 20_000


@pytest.fixture
def match():
    return opening("four_in_a_row")


@pytest.mark.parametrize(
    ("game", "seats", "seed", "error", "cause"),
    [
        ("chess", 3, bytes(32), ValueError, "seats 2, not 3"),
        ("chess", 2, bytes(8), ValueError, "a seed is 32 bytes"),
        ("ches", 2, bytes(32), UnknownGame, "did you mean chess"),
    ],
)
def test_a_match_that_cannot_start_says_why(game, seats, seed, error, cause):
    with pytest.raises(error, match=cause):
        Match.start(game, seats, seed=seed)


def test_each_move_gets_a_fresh_clock_and_time_never_runs_back(match):
    match.play(0, "d", at=TURN_MS - 1)
    assert match.deadline == 2 * TURN_MS - 1
    match.play(1, "d", at=5)
    assert (match.at, match.deadline) == (TURN_MS - 1, 2 * TURN_MS - 1)


def test_a_move_exactly_on_the_deadline_is_too_late_and_changes_nothing(match):
    before = everything(match)
    with pytest.raises(NotYourTurn):
        match.play(0, "d", at=TURN_MS)
    assert everything(match) == before


def test_a_move_follows_the_deadlines_before_it(match):
    match.play(1, "d", at=TURN_MS)
    assert (match.moves, match.to_act) == (2, (0,))


def test_a_deadline_noticed_late_starts_the_next_clock_late(match):
    match.expire(at=TURN_MS + 700)
    assert (kinds(match), match.deadline) == (["automatic", "dropped"], 2 * TURN_MS + 700)


def test_late_seats_move_lowest_first():
    match = start("rock_paper_scissors")
    match.expire()
    assert [event["seat"] for event in match.seen(None) if event["type"] == "automatic"] == [0, 1]


def test_a_private_event_reaches_only_its_seat():
    match = start("liars_dice")
    assert [event["seat"] for event in match.seen(1) if event["type"] == "peeked"] == [1]
    assert "peeked" not in kinds(match)


def test_an_outage_restarts_the_turn_and_does_not_count_towards_the_limit(match):
    week_ms = 7 * 86_400_000
    match.resume(at=week_ms)
    assert (kinds(match), match.deadline, match.due) == (["resumed"], week_ms + TURN_MS, week_ms + TURN_MS)


def test_a_match_that_outlasts_its_bound_is_called_off(match):
    match.expire(at=match.game.bound_ms() + LAST_RESORT_GRACE_MS - 1)
    match.expire()
    assert (match.result.called_off, match.result.winners, match.result.reason) == (True, (), "time_limit")


def test_a_seat_may_resign_out_of_turn_and_then_nothing_more_happens(match):
    match.play(1, "RESIGN")
    assert (match.result.winners, kinds(match)) == ((0,), ["resigned", "ended"])
    for step in match.expire, match.join, lambda: match.resume(1), lambda: match.call_off("admin"):
        with pytest.raises(MatchOver):
            step()


def test_a_first_place_shared_by_every_seat_is_a_draw():
    shared, split = start("liars_dice", 3), start("liars_dice", 3)
    shared.game.finish_on_score([4, 4, 4], "score")
    split.game.finish_on_score([4, 1, 4], "score")
    assert (shared.result.winners, split.result.winners) == ((), (0, 2))


def test_late_joining_is_refused_unless_the_game_offers_it(match):
    with pytest.raises(IllegalMove, match="no late joining"):
        match.join()
    assert match.seats == 2


def test_what_a_caller_is_given_is_a_copy(match):
    match.view(0)["board"][0] = 1
    match.legal(0).clear()
    assert (match.view(0)["board"][0], len(match.legal(0))) == (None, 7)
