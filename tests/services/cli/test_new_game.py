"""`stakehall new-game` and `stakehall test-game`. tests/hall/test_wheel.py has them pass from a wheel."""

import runpy
import unittest

import pytest

from stakehall.config import ConfigError
from stakehall_cli.commands.new_game import new_game
from tests.support.folders import lay_out
from tests.support.hall import stakehall


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("chess", "is taken by a bundled game"),
        ("mine", "is taken in"),
        ("file", "is taken in"),
        *((bad, "is no game's id") for bad in ("", "My-Game", "../up", "9lives", "a" * 33, "dice\n")),
    ],
)
def test_a_bad_or_taken_id_is_refused_by_name_and_nothing_is_written(tmp_path, game, cause):
    lay_out(tmp_path, {"Mine/rules.py": "kept", "file": ""})
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(ConfigError) as refused:
        new_game(game, tmp_path)
    assert f'"{game}": {cause}' in str(refused.value)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_new_games_own_tests_pass(tmp_path):
    new_game("no", tmp_path / "made/too")
    case = runpy.run_path(tmp_path / "made/too/no/test_rules.py")["RulesTest"]
    result = unittest.defaultTestLoader.loadTestsFromTestCase(case).run(unittest.TestResult())
    assert (result.testsRun, result.failures, result.errors) == (2, [], [])


def test_a_broken_rule_is_named_with_its_seed_and_nothing_is_recorded(tmp_path):
    new_game("dice", tmp_path)
    rules = tmp_path / "dice/rules.py"
    rules.write_text(rules.read_text().replace("== self.rules.rounds", "== 0").replace("= 1  #", "= 2  #"))

    done = stakehall("test-game", "dice", "--seed", 7, cwd=tmp_path, modules=tmp_path)

    assert (done.returncode, done.stdout) == (1, "ok    it loads\n")
    assert done.stderr.startswith('FAIL  dice: "it ends" is broken with seed 7 (3 seats')
    assert [path.name for path in (tmp_path / "dice/recorded").iterdir()] == ["dice.v1.jsonl"]
