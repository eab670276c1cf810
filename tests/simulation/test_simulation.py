import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.simulation.checks import broken
from tests.simulation.checks.broken import Broken
from tests.simulation.mishaps import RATES
from tests.simulation.planted import PLANTED
from tests.simulation.run import simulate
from tests.simulation.shuffles import FAILING, SEALED, simulate_later_deck, simulate_shuffle

DEEDS = {"table", "quick match", "bot", "rematch", "standing", "stake_added", "expired", "called_off"}
DEEDS |= {
    "hand_settled",
    "ReplayHand",
    "topped_up",
    "adjusted",
    "match_reversed",
    "resumed",
    "account_closed",
    "private",
    "a turn announced",
    "a party from several shards",
}
RACES = ("a flag against a move", "an answer against a move", "an answer against a resignation")
DEEDS |= {f"{race}, {outcome}" for race in RACES for outcome in ("taken", "refused")}
DEEDS |= {"time", "agreed", "aborted", "takeback", "an outage on a clock", "an outage with an offer open"}
DEEDS |= {"swiss ended", "round_robin ended", "knockout ended", "tournament withdrew", "tournament lot_drawn"}
DEEDS |= {"entry_held", "entry_returned", "pool_returned", "pool_paid", "prizes_reversed"}
DEEDS |= {"mixed", "left out", *(f"{what} away in a shuffle" for what in FAILING)}
MISHAPS = {"crash", "hand over", "split", "stray", "step clock", "black out", "start from a saved state"}
MISHAPS |= {"archive", "add a lobby shard"}


def test_the_first_seeds_keep_every_promise_and_reach_every_deed_and_fault():
    happened, wanted = Counter(), DEEDS | MISHAPS | RATES.keys()
    for seed in range(40):
        happened += simulate(seed).happened
        if seed >= 5 and wanted <= happened.keys():
            break
    assert wanted <= happened.keys()


def test_a_seed_gives_the_same_run_in_another_process():
    other_hashes = "1" if os.environ.get("PYTHONHASHSEED") != "1" else "2"
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.simulation", "--seed", "7"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": other_hashes},
        text=True,
    )
    assert f"Seed 7, trace {simulate(7).trace}, passed" in printed


def test_no_failure_between_a_pledge_and_its_reveal_leaves_a_player_out():
    assert {simulate_shuffle(seed) for seed in range(40)} == set(FAILING)


def test_nor_does_one_between_two_hands():
    assert {simulate_later_deck(seed) for seed in range(15)} == set(SEALED)


def failure_of(seed):
    try:
        simulate(seed)
    except Broken as failure:
        return failure
    return None


@pytest.mark.parametrize(
    ("fault", "promise", "words"),
    [
        ("answer-before-storing", broken.KEPT, "was acknowledged before it was stored"),
        ("pay-twice", broken.CHIPS, "books a request twice"),
        ("deposed-leader-writes", broken.REPLAYS, "does not follow the one stored before it"),
        ("read-unstored-move", broken.KEPT, "was shown before it was stored"),
        ("outage-from-last-move", broken.TIME, "ms away"),
        ("show-another-seat", broken.SECRETS, "from another's seat"),
        pytest.param("show-a-private-match", broken.SECRETS, "which is private", marks=pytest.mark.long),
        pytest.param("keep-lapsed-offers", broken.CLOCKS, "shows the offers", marks=pytest.mark.long),
        ("open-a-board-twice", broken.ONCE, "was given a second match"),
        pytest.param("hurry-a-reveal", broken.SHUFFLE, "was left out", marks=pytest.mark.long),
        ("save-too-little", broken.FOLD, "unbooked of table."),
    ],
)
def test_a_planted_fault_is_caught_with_a_seed_that_reproduces(fault, promise, words):
    """The seed is searched for, since any change to a core or a game changes what a seed does."""
    with PLANTED[fault]():
        failures = ((seed, failure_of(seed)) for seed in range(60))
        seed, first = next((seed, each) for seed, each in failures if each and words in str(each))
        again = failure_of(seed)

    assert (first.promise, str(again)) == (promise, str(first))
    assert failure_of(seed) is None
