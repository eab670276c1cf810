"""The game under test, and the seeded matches that the rules of the suite share."""

import copy
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from stakehall.conformance.walks import seed
from stakehall.engine import Catalog, ConfigError, Game, Json, Match
from stakehall.texts import Library

Scramble = Callable[[Game[Any], int | None, Random], None]
"""Changes, in a copy of a game, all that a viewer may not know."""

STEP_LIMIT_S = 5.0
"""Of processor time, so that a busy machine fails no game."""


class Broken(Exception):
    """What a game does wrong. `check` fills in the rule, unless the one that raises it knows better."""

    def __init__(self, what: str, rule: str = "") -> None:
        super().__init__(what)
        self.what = what
        self.rule = rule
        self.setup: Setup | None = None

    def __str__(self) -> str:
        return f'"{self.rule}" is broken{f" with {self.setup}" if self.setup else ""}: {self.what}'


@dataclass(frozen=True)
class Effort:
    first_seed: int = 0
    matches: int = 12
    """There is at least one for each table size."""
    processes: int = 6
    """Each has its own order of sets. A set of two strings is in the same order in half of them."""
    replayed_steps: int = 400
    step_limit_s: float = STEP_LIMIT_S


@dataclass(frozen=True)
class Setup:
    """The terms of one match. They all follow from its number, which is the seed that a failure names."""

    number: int
    seats: int
    options: Json

    def __str__(self) -> str:
        options = "".join(f", {key} {value}" for key, value in self.options.items())
        return f"seed {self.number} ({self.seats} seats{options})"


@dataclass
class Subject:
    catalog: Catalog
    game: str
    library: Library
    effort: Effort = field(default_factory=Effort)
    recorded: Path | None = None
    """The folder of its recorded matches."""
    scramble: Scramble | None = None
    """By default, that of its hidden.py."""

    def __post_init__(self) -> None:
        self.module = self.catalog.module(self.game)
        self.notes: list[str] = []
        """What is no fault, but the author should know."""
        self.present: Setup | None = None
        self.kept: list[tuple[Setup, int, Match]] = []
        """Positions from random play, each with its step."""
        self.events: dict[tuple[object, ...], tuple[Setup, Json]] = {}
        """One of each shape that random play has caused."""

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def setup(self, number: int) -> Setup:
        """The lowest numbers take the config as it is. The others take some of a host's choices."""
        rules, options = self.module.config.rules, {}
        if number >= len(rules.seat_counts):
            chance = Random(number)
            chosen = {name: chance.choice(values) for name, values in rules.host_choices.items() if values}
            with suppress(ConfigError):  # some choices exclude each other
                rules, options = self.module.rules_with(chosen), chosen
        return Setup(number, rules.seat_counts[number % len(rules.seat_counts)], options)

    @property
    def setups(self) -> list[Setup]:
        count = max(self.effort.matches, len(self.module.config.rules.seat_counts))
        return [self.setup(self.effort.first_seed + each) for each in range(count)]

    def start(self, setup: Setup, seed_number: int | None = None) -> Match:
        self.present = setup
        self.allow_a_step()
        drawn = seed(setup.number if seed_number is None else seed_number)
        return Match(self.module, self.module.rules_with(setup.options), setup.seats, drawn)

    def positions(self, every: int = 1) -> Iterator[Match]:
        """Copies of some of the kept positions, the first and last of each match among them."""
        for number, (setup, step, match) in enumerate(self.kept):
            if number % every == 0 or step == 0 or match.result:
                self.present = setup
                self.allow_a_step()
                yield copy.deepcopy(match)

    def each_event(self) -> Iterator[Json]:
        for setup, event in self.events.values():
            self.present = setup
            yield event

    def timed(self, steps: Iterable[Any]) -> Iterator[Any]:
        """Gives each step its own time limit."""
        for step in steps:
            self.allow_a_step()
            yield step

    def allow_a_step(self) -> None:
        """Starts the time limit afresh. It goes off again and again, in case the game catches it."""
        signal.setitimer(signal.ITIMER_VIRTUAL, self.effort.step_limit_s, 0.5)
