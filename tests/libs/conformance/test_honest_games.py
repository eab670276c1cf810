"""The manual's examples, and honest games that look like leaks, keep every rule."""

import importlib
import re

import pytest

from stakehall.conformance import recordings
from stakehall.conformance.subject import Effort, Subject
from stakehall.conformance.suite import RULES, check
from stakehall.conformance.watchdog import watchdog
from stakehall.engine import Catalog, Match
from stakehall.texts import Library
from tests.support.folders import ROOT, files_in_the_manual, lay_out

CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\nturn_time: 9s"
OUTLINE = """
from dataclasses import dataclass
from stakehall.engine import Duration, Game, Rules

class Keys(Rules):
    turn_time: Duration

@dataclass(frozen=True)
class Told:
    what: object

@dataclass(frozen=True)
class Said:
    what: object

class Honest(Game[Keys]):
    def start(self):
        self.total, self.picks, self.cards = 0, [None, None], self.random.dice(2)
        self.turn(self.draw_first())
    def turn(self, seat):
        {turn}
        self.ask(seat, self.rules.turn_time)
    def legal(self, seat):
        return ["a", "b", "c"]
    def play(self, seat, move):
        {play}
        self.finish([seat], "done") if self.moves > 5 else self.turn(1 - seat)
    def view(self, seat):
        return Said({view})
    def bound_ms(self):
        return 100_000
    {more}
"""
LOOK_ALIKES = {
    "a private reminder of what is public": dict(
        turn="self.moves and self.emit(Told(self.total), to=[seat])",
        play="face = self.random.below(6); self.total += face + 1; self.emit(Said(face))",
        view="self.total",
    ),
    "a card that all but its owner see": dict(
        turn="self.emit(Told(self.cards[1 - seat]), to=[seat])",
        view="None if seat is None else self.cards[1 - seat]",
    ),
    "a secret sent along with what is public": dict(
        turn="self.emit(Told([self.cards[0], self.random.below(9)]), to=[seat])", view="self.cards[0]"
    ),
    "secret picks that the second one shows": dict(
        play="self.picks[seat] = move; self.emit(Told(move), to=[seat]); "
        "self.moves % 2 or (self.emit(Said(self.picks)), setattr(self, 'picks', [None, None]))",
        view="None if seat is None else self.picks[seat]",
    ),
    "a seeded standard generator": dict(
        play="self.total = __import__('random').Random(self.random.below(99)).randint(1, 6)",
        view="self.total",
    ),
    "any word as a move, and prints": dict(
        play="print(move, end='')", more="def accept(self, seat, move, legal): return move"
    ),
}


def checked(modules, game):
    folder = modules / game / recordings.FOLDER
    subject = Subject(Catalog(modules), game, Library(None, modules), Effort(matches=2, processes=0), folder)
    assert list(check(subject)) == list(RULES)
    return subject


@pytest.mark.parametrize("parts", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_an_honest_game_passes(tmp_path, parts):
    rules = OUTLINE.format(**{"turn": "", "play": "", "view": "0", "more": "", **parts})
    checked(lay_out(tmp_path, {"honest/rules.py": rules, "honest/config.yml": CONFIG}), "honest")


def test_the_manuals_sealed_game_passes(tmp_path):
    files = files_in_the_manual("sealed-decks.md", "highest") | {"highest/config.yml": CONFIG}
    checked(lay_out(tmp_path, files), "highest")


def test_the_manuals_nim_passes_with_its_english_texts_and_starts_from_the_environment(tmp_path, monkeypatch):
    texts = re.search(r"```yaml\n(name: Nim.*?)```", (ROOT / "docs/texts.md").read_text(), re.DOTALL)[1]
    lay_out(tmp_path, files_in_the_manual("writing-a-game.md", "nim") | {"nim/lang/en.yml": texts})
    assert checked(tmp_path, "nim").notes == ["It has no lang/es.yml, so English stands in."]
    monkeypatch.setenv("STAKEHALL_MODULES", f'"{tmp_path}"')  # as an env file may leave it
    assert Match.start("nim", seed=bytes(32)).view(None) == {"heap": 21}


def test_the_manuals_change_to_pig_keeps_its_recorded_matches(tmp_path):
    files = files_in_the_manual("writing-a-game.md", "pig")
    with watchdog():
        recorded = recordings.record(checked(lay_out(tmp_path / "before", files), "pig")).read_text()
    assert '"type":"joined"' in recorded
    diff = re.search(r"```diff\n(.*?)```", (ROOT / "docs/writing-a-game.md").read_text(), re.DOTALL)[1]
    for hunk in diff.split("\n\n"):
        old, new = (
            "".join(f"{line[1:]}\n" for line in hunk.splitlines() if line[0] != sign) for sign in "+-"
        )
        assert files["pig/rules.py"].count(old) == 1
        files["pig/rules.py"] = files["pig/rules.py"].replace(old, new)
    files["pig/config.yml"] += "bust: 1\n"

    changed = checked(lay_out(tmp_path / "after", files | {"pig/recorded/pig.v1.jsonl": recorded}), "pig")

    assert any("at_risk" in event for event in changed.each_event())


def test_the_shared_rules_that_the_manual_calls_public_exist():
    rows = re.findall(
        r"^\| `(stakehall\.rules\.\w+)` \|(.*)", (ROOT / "docs/python.md").read_text(), re.MULTILINE
    )
    assert len(rows) == 6
    for module, names in rows:
        assert set(re.findall(r"`(\w+)`", names)) <= set(vars(importlib.import_module(module)))
