"""Logs as a hall stored them. If one stops replaying, mend the rules or raise their version."""

import shutil

import pytest

from stakehall.engine import Catalog
from stakehall.messages.records.commits import Commit
from stakehall.messages.snapshots import SPECTATOR, Snapshot
from stakehall.referee import replayed
from tests.golden.record import FOLDER, wanted, write_missing
from tests.support.folders import lay_out

CATALOG = Catalog.bundled()


def first_mismatch(path, catalog=CATALOG):
    mismatches = (referee.mismatch for referee in replayed(catalog, path.read_bytes().splitlines()))
    return next(filter(None, mismatches), None)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_golden_log_replays(path):
    assert first_mismatch(path) is None


def test_every_rules_version_of_every_game_has_a_log_that_reaches_a_result():
    for path, (module, version) in wanted(CATALOG).items():
        assert path.exists(), "run `python -m tests.golden.record`, and commit what it writes"
        log = [Commit.decode(line) for line in path.read_bytes().splitlines()]
        assert (log[0].input.game, log[0].input.rules_version) == (module.id, version)
        assert {"resumed", "expired"} <= {commit.input.type for commit in log}, path.name
        assert not log[-1].result.called_off, path.name


def test_changed_rules_fail_the_old_log_and_a_new_version_gets_a_log_of_its_own(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "golden")
    old, new = folder / "dice_duel.v1.jsonl", folder / "dice_duel.v2.jsonl"
    stored = old.read_bytes()
    rules = CATALOG.module("dice_duel").file("rules.py").read_text()
    rules += "\nDiceDuel.latest_version = 2\nDiceDuel.reseed = lambda game, _: Game.reseed(game, bytes(32))\n"
    changed = Catalog(lay_out(tmp_path / "modules", {"dice_duel/rules.py": rules}))

    assert write_missing(changed, folder) == [new]

    assert old.read_bytes() == stored
    assert first_mismatch(new, changed) is None
    assert first_mismatch(old, changed).part == "events"


def test_a_log_that_stores_no_places_shows_those_that_its_replay_finds():
    log = (FOLDER / "poker.v1.jsonl").read_bytes().splitlines()
    assert Commit.decode(log[-1]).result.places is None

    *_, referee = replayed(CATALOG, log)
    *_, without_rules = replayed(None, log)

    shown, implied = (Snapshot.decode(each.shown(SPECTATOR).json) for each in (referee, without_rules))
    assert shown.result.places == shown.view["places"]
    assert (sorted(shown.result.places), sorted(implied.result.places)) == ([1, 2, 3], [1, 2, 2])
