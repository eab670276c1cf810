"""What the hall does about people who do not move."""

import pytest

from stakehall.audit.fairness import verify
from stakehall.engine import Catalog
from stakehall.messages.records.commits import Expired, OutageEnded
from stakehall.messages.records.stakes import match_subject
from stakehall.messages.snapshots import Snapshot
from tests.support.paper import PaperHall

BOTS = ("bot:Ada", "bot:Cog", "bot:Eva")
GAMES_WITH_MOVES = [each.id for each in Catalog.bundled() if not each.is_room and each.id != "high_card"]


@pytest.fixture
def paper():
    return PaperHall()


def seen(referee, viewer=""):
    return Snapshot.decode(referee.shown(viewer).json)


def leave(paper, referee, *players, until=lambda: False):
    """These players let every turn run out, and the others play at random."""
    while not (referee.result or until()):
        present = [seat for seat in referee.match.to_act if referee.players[seat] not in players]
        if present and referee.due > paper.at + 1:
            move = paper.chance.choice(referee.match.legal(present[0]))
            paper.move(referee, referee.players[present[0]], move)
        else:
            paper.commit(referee, Expired())
    return referee


def ending(paper, referee):
    return paper.entries[match_subject(referee.match_id)].request


def test_chess_that_nobody_plays_is_called_off_after_three_turns_each(paper):
    referee = leave(paper, paper.open("chess", stake=100), "ann", "bob")
    last = seen(referee)
    assert (last.state, last.result.reason, last.moves) == ("called_off", "abandoned", 6)
    assert paper.books.position.balances["ann"] == paper.books.position.balances["bob"] == 1000


@pytest.mark.parametrize("game", GAMES_WITH_MOVES)
def test_no_game_that_everyone_has_left_is_rated(paper, game):
    referee = leave(paper, paper.open(game), "ann", "bob")
    assert referee.result.reason == "abandoned" or ending(paper, referee).idle
    assert referee.head.n < 40


def test_an_absent_player_has_short_turns_until_they_move(paper):
    referee = paper.open("chess")
    leave(paper, referee, "ann", until=lambda: seen(referee).absent and referee.match.to_act == (0,))
    assert seen(referee).absent == [0]
    assert referee.due == seen(referee).deadline == paper.at + 5000
    paper.at += 60_000
    paper.commit(referee, OutageEnded())
    assert referee.due == paper.at + 5000

    paper.move(referee, "ann", referee.match.legal(0)[0])
    assert (seen(referee).absent, seen(referee).events[0]) == ([], {"type": "returned", "seat": 0})
    paper.step(referee)
    assert referee.due == paper.at + referee.match.game.rules.turn_time


def test_a_move_between_missed_turns_starts_the_count_again(paper):
    referee = paper.open("chess")
    for turn in range(18):
        paper.step(referee, time_outs=turn // 2 % 3 != 2)
        assert not seen(referee).absent


def test_a_shared_turn_is_short_only_for_the_absent_seat(paper):
    referee = paper.open("rock_paper_scissors", wins_needed=9)
    leave(paper, referee, "ann", until=lambda: seen(referee).absent and len(referee.match.to_act) == 2)
    began, turn_time = paper.at, referee.match.game.rules.turn_time
    assert (seen(referee, "ann").deadline, seen(referee, "bob").deadline) == (began + 5000, began + turn_time)
    paper.commit(referee, Expired())
    assert (referee.match.to_act, referee.due) == ((1,), began + turn_time)


def test_the_absent_lose_to_a_bot(paper):
    referee = leave(paper, paper.open("chess", ("ann", BOTS[0])), "ann")
    assert (referee.result.winners, referee.result.reason) == ((1,), "resigned")


def test_absent_rivals_with_bots_for_partners_are_both_refunded(paper):
    referee = leave(paper, paper.open("truco", ("ann", "bob", *BOTS[:2])), "ann", "bob", *BOTS)
    assert referee.result.reason == "abandoned"


@pytest.mark.parametrize("game", ["ludo", "uno", "poker", "generala", "liars_dice", "hot_potato", "escoba"])
def test_nobody_waits_for_the_bots_to_finish(paper, game):
    referee = paper.move(paper.open(game, ("ann", *BOTS)), "ann", "resign")
    last = seen(referee, "ann")
    assert (last.result.winners, last.result.reason, last.out) == ([1, 2, 3], "bots_left", [0])


def test_a_match_from_before_the_rule_plays_on(paper):
    paper.hall_rules = 1
    referee = leave(paper, paper.open("four_in_a_row"), "ann", "bob")
    assert (referee.result.called_off, ending(paper, referee).idle) == (False, None)


@pytest.mark.parametrize(("moves", "idle"), [(0, 2), (1, 1), (2, 0)])
def test_the_wallet_is_told_who_never_moved(paper, moves, idle):
    referee = paper.open("chess")
    first = referee.match.to_act[0]
    for _ in range(moves):
        paper.step(referee)
    paper.move(referee, referee.players[1 - first], "resign")
    assert len(ending(paper, referee).idle or ()) == idle


def test_a_game_with_no_moves_counts_as_played_unless_it_is_resigned(paper):
    assert ending(paper, paper.play("high_card")).idle is None
    assert ending(paper, paper.move(paper.open("high_card"), "bob", "resign")).idle == (1,)


def test_a_download_with_an_absence_verifies(paper):
    paper.watchers = ("ann",)
    referee = leave(paper, paper.open("dice_duel", best_of=9), "ann")
    download = paper.download(referee, "ann")
    assert any(step.absent for step in download.steps)
    verdict = verify(download, paper.catalog)
    assert (verdict.problems, verdict.steps_rerun) == ([], len(download.steps))
