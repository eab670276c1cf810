"""A host's options: what each game offers, and what a choice of them means."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from stakehall.config import (
    ConfigError,
    Flag,
    Layer,
    Problem,
    Section,
    Whole,
    Word,
    one_of,
    read_duration,
    spell_duration,
    validate,
)
from stakehall.engine.catalog import Module
from stakehall.engine.events import Json
from stakehall.engine.rules import Rules
from stakehall.engine.terms.play_terms import LONG_TURN_MS, Allows, PlayTerms
from stakehall.engine.terms.time_control import LEAST_BANK_MS, MOST_BANK_MS, TimeControl

LEAST_TURN_MS = 100
MOST_TURN_MS = 14 * 86_400_000

FIRSTS = ("random", "host", "rival")
TURN_PRESETS = ("10s", "30s", "1m", "5m", "1h", "1d", "3d", "7d", "14d")
CLOCK_PRESETS = ("1m", "1m+1s", "3m+2s", "5m", "5m+3s", "10m", "15m+10s", "30m")

Kind = Literal["time", "clock", "word", "flag", "number", "list", "text"]
Value = str | int | bool


@dataclass(frozen=True)
class Option:
    """One thing that a host may choose."""

    key: str
    """The config key that it sets. For `clock`, `first` and `rated` there is none, and it is their name."""
    kind: Kind
    default: object
    choices: Sequence[Value] = ()
    """All that a word or a list may hold. For a time, a clock or a number they are presets."""
    least: int | None = None
    most: int | None = None
    """With `least`, the range of a number, or in milliseconds of a time or a clock's bank."""


def _turn_time(typed: object) -> int:
    if not LEAST_TURN_MS <= (turn_ms := read_duration(typed)) <= MOST_TURN_MS:
        raise ValueError(f"{spell_duration(turn_ms)} is out of range; write {LEAST_TURN_MS}ms to 14d")
    return turn_ms


class _EngineOptions(Section):
    turn_time: Annotated[int | None, BeforeValidator(_turn_time)] = None
    clock: Annotated[TimeControl | None, BeforeValidator(TimeControl.read)] = None
    first: Annotated[Word, one_of(*FIRSTS)] = "random"
    rated: Flag = True


@dataclass(frozen=True)
class Chosen:
    """What a table's options mean. Two that are equal give the same match."""

    rules: Rules
    clock: TimeControl | None
    turn_ms: int | None
    first: str
    rated: bool

    @property
    def longest_turn_ms(self) -> int:
        """How long a first turn may take. It is 0 in a game that is played in real time."""
        return self.clock.bank_ms if self.clock else getattr(self.rules, "turn_time", 0)

    def play_terms(self, *, is_free: bool) -> PlayTerms:
        """The host has seat 0."""
        first = {"host": 0, "rival": 1}.get(self.first)
        return PlayTerms(self.clock, self.turn_ms, first, is_free and not self.rated, self.rated)


def offered(module: Module) -> dict[str, Option]:
    """By name, in the order that a form shows them."""
    if module.is_room:
        return {}
    shared, rules = _shared_options(module), module.config.rules
    own = {name: _own_option(rules, name, key) for name, key in rules.host_keys().items()}
    return shared | {name: option for name, option in own.items() if name not in shared}


def _shared_options(module: Module) -> dict[str, Option]:
    options: dict[str, Option] = {}
    allows, rules = module.game.allows, module.config.rules
    if isinstance(turn_ms := getattr(rules, "turn_time", None), int):
        usual = spell_duration(turn_ms)
        options["turn_time"] = Option("turn_time", "time", usual, TURN_PRESETS, LEAST_TURN_MS, MOST_TURN_MS)
        if Allows.CLOCK in allows:
            options["clock"] = Option("clock", "clock", None, CLOCK_PRESETS, LEAST_BANK_MS, MOST_BANK_MS)
    if Allows.FIRST in allows:
        options["first"] = Option("first", "word", "random", FIRSTS)
    options["rated"] = Option("rated", "flag", True, (True, False))
    return options


def choose(module: Module, options: Mapping[str, object], *, any_key: bool = False) -> Chosen:
    """Reads options as people type them. One that is empty is not chosen. Raises ConfigError.

    With `any_key`, every key of the game's config may be set too.
    """
    if not options:
        return Chosen(module.config.rules, None, None, "random", True)
    return _choose(module, pickle.dumps(dict(options)), any_key)


@lru_cache(maxsize=1024)
def _choose(module: Module, pickled: bytes, any_key: bool) -> Chosen:
    """Each step of opening a match asks again. An edit of the config makes a new `module`."""
    known, options = offered(module), pickle.loads(pickled)
    for name in options:
        if name not in known and not any_key:
            cause = f"{module.id} has no option {name[:100]!r}; choose from {', '.join(known)}"
            raise ConfigError(Problem("options", "", cause))
    given = {name: value for name, value in options.items() if name not in known or not _is_empty(value)}
    shared = {name: given.pop(name) for name in _shared_options(module) if name in given}
    if any_key and "turn_time" in shared and "clock" not in shared:
        given["turn_time"] = shared.pop("turn_time")  # a config key, whose range is wider
    engine = validate(_EngineOptions, [Layer("options", shared)])
    if engine.clock and engine.turn_time:
        raise ConfigError(Problem("options", "clock", "replaces turn_time; choose one of the two"))
    if engine.turn_time:
        given["turn_time"] = spell_duration(engine.turn_time)
    return Chosen(module.rules_with(given), engine.clock, engine.turn_time, engine.first, engine.rated)


def spelt(module: Module, options: Json) -> Json:
    """Valid options as a table shows and stores them: `5+3` becomes `5m+3s`. A list stays as it was typed."""
    if not options:
        return {}
    chosen, known = choose(module, options), offered(module)
    return {
        name: typed if known[name].kind in ("list", "text") else _value(chosen, known[name])
        for name, typed in options.items()
        if known[name].kind == "list" or not _is_empty(typed)
    }


def differences(module: Module, options: Json) -> Json:
    """The valid options that change anything, each spelt in one way. Equal terms give equal ones."""
    if not options:
        return {}
    chosen, known, changed = choose(module, options), offered(module), {}
    for name in sorted(name for name, typed in options.items() if not _is_empty(typed)):
        option, value = known[name], _value(chosen, known[name])
        if value != option.default or (name == "turn_time" and (chosen.turn_ms or 0) >= LONG_TURN_MS):
            if option.kind == "list":
                value = list(value) or "none"
            changed[name] = options[name] if option.kind == "text" else value
    return changed


def _value(chosen: Chosen, option: Option) -> Any:
    if option.kind == "time":
        return spell_duration(chosen.turn_ms or 0)
    if option.kind == "clock":
        return str(chosen.clock)
    return getattr(chosen.rules if option.key in type(chosen.rules).model_fields else chosen, option.key)


def _own_option(rules: Rules, name: str, key: str) -> Option:
    field, value = type(rules).model_fields[key], getattr(rules, key)
    choices = rules.host_choices.get(name, ())
    if isinstance(value, bool):
        return Option(key, "flag", value, (True, False))
    if isinstance(value, int) and get_args(Whole)[1] in field.metadata:
        least, most = (
            next((getattr(each, end) for each in field.metadata if hasattr(each, end)), None)
            for end in ("ge", "le")
        )
        return Option(key, "number", value, choices, least, most)
    if choices and isinstance(value, tuple | str):
        return Option(key, "list" if isinstance(value, tuple) else "word", value, choices)
    return Option(key, "text", value)


def _is_empty(value: object) -> bool:
    return value in (None, "", [], ())
