"""Each fault, planted in the game that `new-game` writes, is named with its rule and its seed."""

import shutil

import pytest

from stakehall.conformance.subject import Broken, Effort, Subject
from stakehall.conformance.suite import check
from stakehall.engine import Catalog
from stakehall.texts import Library
from stakehall_cli.commands.new_game import new_game

THROW = "self.random_for(seat).between(1, 6)"
PEEK = "self.emit(Peeked(seat, self.faces[seat]), to=[seat])"
HIDE = "face if self.best or owner == seat else None"
LAST_ROUND = "self.round == self.rules.rounds"
REPLAYS = "it replays, with no clock or chance of its own"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    modules = tmp_path_factory.mktemp("sound")
    new_game("dice", modules)
    return modules


@pytest.fixture
def broken_by(sound, tmp_path):
    def plant(old, new, file="rules.py", without=(), **effort):
        folder = shutil.copytree(
            sound / "dice", tmp_path / "dice", ignore=shutil.ignore_patterns("__*", *without)
        )
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new))
        effort = Effort(**{"matches": 1, "processes": 0, **effort})
        subject = Subject(Catalog(tmp_path), "dice", Library(None, tmp_path), effort, folder / "recorded")
        assert subject.module.config
        with pytest.raises(Broken) as caught:
            list(check(subject))
        return caught.value

    return plant


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        (THROW, "__import__('random').randint(1, 6)", REPLAYS, "uses the standard `random`"),
        (THROW, "__import__('secrets').choice([1, 2])", REPLAYS, "uses the standard `random`"),
        (THROW, "1 + (__import__('time').time() < 0)", REPLAYS, "reads the wall clock (time)"),
        (THROW, "1 + __import__('datetime').date.today().year % 6", REPLAYS, "wall clock (date.today)"),
        (HIDE, "face", "no view leaks a secret", "`faces.0` in the view of a spectator shows it"),
        (HIDE, f"face if self.round > 2 else {HIDE}", "no view leaks a secret", "`faces` in the view of"),
        (PEEK, "self.emit(Peeked(seat, self.faces[seat]))", "no event leaks a secret", "event `peeked.0"),
        ("Chose(seat, move)", "Chose(seat, f'{move} {self.faces}')", "no event leaks a secret", "`chose`"),
        (LAST_ROUND, "False", "it ends", "past `bound_ms` with no result"),
        (
            "self.pause(self.rules.round_pause, self.begin_round)",
            "self.clocks.stop()",
            "it ends",
            "nothing to",
        ),
        (
            "self.points[seat] += 1",
            "self.points[seat] += 1 // 0",
            "its rules raise no error",
            "in show: Zero",
        ),
        (
            "self.begin_round)",
            "lambda: self.begin_round())",
            "a copy of a match plays alike",
            "never a lambda",
        ),
        ('["keep", "throw"]', '["keep", "Throw"]', "legal moves are legal", "lists 'Throw'"),
        (
            "max(self.faces[seat]",
            "min(self.faces[seat]",
            "its recorded matches still replay",
            "latest_version",
        ),
        (
            "    choice: str",
            "    choice: str\n    n: int = 0",
            "its recorded matches still replay",
            "`since`",
        ),
        ("    rounds: int", "    rounds: str", "views and events fit their schema", "rounds"),
    ],
)
def test_a_fault_in_the_rules_is_caught(broken_by, old, new, rule, words):
    broken = broken_by(old, new)
    assert (broken.rule, words in broken.what) == (rule, True), broken
    assert f'"{rule}" is broken with seed {broken.setup.number} (' in str(broken)


def test_iterating_over_a_set_of_strings_is_caught(broken_by):
    broken = broken_by('["keep", "throw"]', 'list({"keep", "throw", *"abcdefghijklmn"})', processes=1)
    assert (broken.rule, broken.setup.number) == ("it replays in another process", 0)


def test_a_rule_that_loops_for_ever_is_stopped(broken_by):
    broken = broken_by(
        "if not self.to_act:\n            self.show()", "while True:\n            pass", step_limit_s=1
    )
    assert (broken.rule, broken.setup.number) == ("it ends", 0)
    assert "in play: one step ran for 1 s" in broken.what


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        (HIDE, "face if seat is not None or self.best else None", "no view leaks a secret"),
        ("to=[seat]", "to=self.seats_in", "no event leaks a secret"),
        (PEEK, f"{PEEK}; self.emit(Shown([self.faces[seat]]))", "no event leaks a secret"),
    ],
)
def test_a_leak_is_caught_in_a_game_that_declares_no_secrets(broken_by, old, new, rule):
    assert broken_by(old, new, without=["hidden.py"]).rule == rule


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("lang/es.yml", "  keep: Quedármelo\n", "", "es.yml: ui.keep: is missing"),
        ("lang/en.yml", "{faces}", "{dice}", "is not a placeholder"),
        ("bot.py", '"keep"', '"hold"', "not a legal move"),
        ("hidden.py", "seat != viewer", "False", "never changes anything"),
    ],
)
def test_a_fault_in_another_file_is_caught(broken_by, file, old, new, words):
    assert words in str(broken_by(old, new, file))
