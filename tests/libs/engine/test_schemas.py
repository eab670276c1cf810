"""The schemas of a game that is not bundled, however little of it is typed."""

import re

import jsonschema
import pytest

from stakehall.engine import Catalog, ConfigError, Match
from stakehall.engine.schema_check import schema_check, schema_misfit
from stakehall.engine.schemas import schemas_of
from tests.support.folders import lay_out

CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\nturn_time: 15s\n"
RULES = '''
from dataclasses import dataclass, field

from stakehall.engine import Duration, Game, Rules, since


class HeapRules(Rules):
    turn_time: Duration


@dataclass(frozen=True)
class Took:
    seat: int
    left: int = since(2)


@dataclass(frozen=True)
class View:
    heap: int
    """The stones that are left."""
    taken: dict[int, int] = field(default_factory=dict)
    _unsent: int = 0


class Heap(Game[HeapRules]):
    event_types = (Took,)

    def start(self):
        self.heap = 3
        self.ask(0, self.rules.turn_time)

    def legal(self, seat):
        return ["take"]

    def play(self, seat, move):
        self.heap -= 1
        self.emit(Took(seat, self.heap))
        self.ask(1 - seat, self.rules.turn_time)

    def view(self, seat) -> View:
        return View(self.heap, {0: 1})

    def bound_ms(self):
        return 60_000
'''
UNDECLARED = ("    event_types = (Took,)\n", "")


def heap(tmp_path, *edits):
    """A match of it, after one move."""
    rules = RULES
    for old, new in edits:
        assert old in rules
        rules = rules.replace(old, new)
    module = Catalog(lay_out(tmp_path, {"heap/rules.py": rules, "heap/config.yml": CONFIG})).module("heap")
    match = Match(module, module.config.rules, 2, bytes(32))
    match.play(0, "take")
    return match


def test_a_schema_has_each_field_that_is_sent_with_its_docstring(tmp_path):
    match = heap(tmp_path)
    schemas = schemas_of(type(match.game))
    view = schemas.view["$defs"]["View"]

    assert schema_misfit(match) is None
    assert view["required"] == list(view["properties"]) == list(match.view(0)) == ["heap", "taken"]
    assert view["properties"]["heap"] == {"type": "integer", "description": "The stones that are left."}
    for fitting in {}, match.view(0):
        jsonschema.validate(fitting, schemas.view)
    for fitting in match.seen(0), {"type": "took", "seat": 0, "left": 2}, {"type": "resigned", "seat": 0}:
        jsonschema.validate(fitting, schemas.events)
    for wrong in {"type": "took"}, {"type": "gave", "seat": 0}, [{"type": "resigned", "seat": "0"}]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schemas.events)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (
            ("View(self.heap,", "View(self.heap if seat != 1 else None,"),
            "the view of seat 1 .*heap: null is not",
        ),
        (("View(self.heap, {0: 1})", "dict(heap=1, taken={}, deck=[])"), "the view of a spectator .*'deck'"),
        (("Took(seat,", "Took(str(seat),"), "the event `took` does not fit its dataclass: seat: "),
        (("(Took,)", "()"), "the event `took` is not in the game's `event_types`"),
    ],
)
def test_a_misfit_is_named(tmp_path, edit, said):
    assert re.match(said, schema_misfit(heap(tmp_path, edit)))


@pytest.mark.parametrize(
    "edits",
    [
        [(" -> View", ""), ("View(self.heap, {0: 1})", "{'heap': self.heap}")],
        [("-> View", "-> dict"), ("View(self.heap, {0: 1})", "{'heap': self.heap}")],
        [("-> View", "-> object")],
        [("-> View", "-> 'NotImported'")],
        [("heap: int", "heap: 'NotImported'"), ("seat: int", "seat: 'NotImported'")],
        [("heap: int", "heap: Game"), ("seat: int", "seat: Game")],
        [("self.emit(Took(", "self.emit(dataclass(type('Gave', (Took,), {}), frozen=True)(")],
    ],
)
def test_what_has_no_usable_type_is_allowed(tmp_path, edits):
    match = heap(tmp_path, UNDECLARED, *edits)
    check = schema_check(type(match.game))

    assert schema_misfit(match) is None
    assert check.of_view([])
    assert check.of_event({"type": "resigned"})


def test_without_event_types_the_dataclasses_in_the_rules_are_still_described(tmp_path):
    check = schema_check(type(heap(tmp_path, UNDECLARED).game))

    assert check.of_event({"type": "took", "seat": "0"})
    assert check.of_event({"type": "anything", "seat": "0"}) is None


@pytest.mark.parametrize("wrong", ["(Took)", "('took',)"])
def test_a_mistake_in_event_types_is_refused_when_the_game_loads(tmp_path, wrong):
    with pytest.raises(ConfigError, match=r"rules\.py: event_types must be a tuple of dataclasses"):
        heap(tmp_path, ("(Took,)", wrong))
