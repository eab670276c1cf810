import copy
import hashlib

import pytest

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.engine import Catalog
from stakehall.engine.random import RandomStream
from stakehall.exports.download import Download
from stakehall.messages.records.commits import OutageEnded, Stopped
from tests.support.paper import PaperHall

CATALOG = Catalog.bundled()
MATCH_GAMES = [module.id for module in CATALOG if module.id != "poker_room"]
MOST_STEPS = 40


def watched():
    paper = PaperHall()
    paper.watchers = ("bob",)
    return paper


def download_of(game, **options):
    paper = watched()
    return Download.decode(paper.download(paper.play(game, **options), "bob").encode())


@pytest.mark.parametrize("game", MATCH_GAMES)
def test_an_honest_match_passes_and_is_run_again_wherever_its_seed_is_revealed(game):
    paper = watched()
    referee = paper.open(game)
    paper.commit(referee, OutageEnded())
    while not referee.result and referee.head.n < MOST_STEPS:
        paper.step(referee, time_outs=0.1)
    if not referee.result:
        paper.move(referee, "ann", "resign")
    download = paper.download(referee, "bob")
    verdict = verify(download, CATALOG)
    assert not verdict.problems
    if download.steps[-1].result.seed:
        assert (verdict.seed, verdict.steps_rerun) == (referee.opened.seed, len(download.steps))
    else:
        assert verdict.cards or verdict.why == "seed_secret" or verdict.deal == "no_chance"


def test_a_match_that_was_called_off_passes_and_a_live_one_proves_nothing_yet():
    paper = watched()
    referee = paper.step(paper.open("ludo"))
    verdict = verify(paper.download(referee, "bob"), CATALOG)
    assert verdict.why == "not_over" and not (verdict.seed or verdict.problems)
    paper.commit(referee, Stopped(reason="outage"))
    assert verify(paper.download(referee, "bob"), CATALOG).steps_rerun == 3


def test_another_seed_fails():
    download = download_of("dice_duel")
    last = download.steps[-1]
    download.steps[-1] = last.model_copy(
        update={"result": last.result.model_copy(update={"seed": "00" * 32})}
    )
    assert verify(download, CATALOG).problems == ["the revealed seed is not the one that was committed to"]


def test_dice_that_the_committed_seed_did_not_roll_fail():
    download, seed = download_of("generala"), bytes(32)
    commitment, last = hashlib.sha256(seed).hexdigest(), download.steps[-1]
    download.steps[-1] = last.model_copy(
        update={"result": last.result.model_copy(update={"seed": seed.hex()})}
    )
    download.steps[:] = [step.model_copy(update={"commitment": commitment}) for step in download.steps]
    [problem] = verify(download, CATALOG).problems
    assert "leads from the seed to step" in problem


def test_the_commitment_must_be_the_one_noted_and_never_change():
    download = download_of("tictactoe")
    assert not verify(download, CATALOG, Kept((download.steps[0].commitment,))).problems
    assert "noted" in verify(download, CATALOG, Kept(("0" * 64,))).problems[0]
    download.steps[2] = download.steps[2].model_copy(update={"commitment": "0" * 64})
    assert verify(download, CATALOG).problems == ["the commitment changes at step 3"]


def test_poker_opens_the_cards_that_were_seen_and_fails_a_swapped_one():
    download = download_of("poker", starting_points=40)
    verdict = verify(download, CATALOG)
    assert verdict.cards >= 2 * verdict.hands > 0 and not (verdict.problems or verdict.seed)
    hole = next(event for event in download.steps[0].events if event["type"] == "hole_dealt")
    hole["cards"].reverse()
    assert "not the card that was sealed" in verify(download, CATALOG).problems[0]


@pytest.mark.parametrize("part", ["hole", "board"])
def test_poker_fails_a_card_on_the_table_that_no_event_opened(part):
    download = download_of("poker", starting_points=40)
    step = download.steps[0]
    hand = step.view["hand"]
    (hand["board"] if part == "board" else hand["players"][step.seat]["cards"])[:1] = ["Xx"]
    assert "step 1: the table shows a card" in verify(download, CATALOG).problems[0]


@pytest.mark.parametrize("game", [game for game in MATCH_GAMES if not CATALOG.module(game).game.has_chance])
def test_a_game_without_chance_draws_only_who_starts(game):
    paper = watched()
    referee = paper.open(game)
    dealing = copy.deepcopy(referee.match.game.random)
    while not referee.result and referee.head.n < MOST_STEPS:
        paper.step(referee, time_outs=0.1)
    drawn, fresh = (
        referee.match.game.random.below(2**32),
        RandomStream(bytes.fromhex(referee.opened.seed), "deal"),
    )
    assert drawn == dealing.below(2**32)
    assert drawn in (fresh.below(2**32), fresh.below(2**32))


def test_a_sealed_deck_of_which_no_card_was_shown_proves_nothing():
    paper = PaperHall()
    paper.watchers = ("",)
    assert verify(paper.download(paper.open("poker"), ""), CATALOG).deal == "unproven"
