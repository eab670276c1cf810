"""How fast a table's terms are played. That decides how long it waits, and whether for absent players."""

from dataclasses import dataclass
from functools import lru_cache

import orjson

from stakehall.core.configuration import Configuration
from stakehall.engine import ConfigError, Json, Module
from stakehall.engine.clocks import SHORT_TURN_MS
from stakehall.engine.terms.options import choose
from stakehall.engine.terms.play_terms import over_days_ms


@dataclass(frozen=True, slots=True)
class Pace:
    is_hurried: bool = True
    """Whether a player who is away at the start would soon lose."""
    long_turn_ms: int = 0
    """In a game over days, how long a first turn may take. In any other it is 0."""

    @property
    def is_over_days(self) -> bool:
        return self.long_turn_ms > 0

    def needs_presence(self, stake: int) -> bool:
        return stake > 0 and self.is_hurried

    def lifetime_ms(self, usual_ms: int) -> int:
        return max(usual_ms, self.long_turn_ms)


def pace_of(hall: Configuration, game: str, options: Json) -> Pace:
    return _pace(hall.module(game), orjson.dumps(options)) if game in hall.catalog else Pace()


@lru_cache(maxsize=4096)
def _pace(module: Module, options: bytes) -> Pace:
    """Every sweep asks again. An edit of the config makes a new `module`."""
    try:
        chosen = choose(module, orjson.loads(options))
    except ConfigError:  # the config has changed under the host's options
        return Pace()
    turn_ms = chosen.longest_turn_ms
    if over_days_ms(turn_ms, is_bank=bool(chosen.clock)):
        return Pace(is_hurried=False, long_turn_ms=turn_ms)
    return Pace(is_hurried=bool(chosen.clock) or turn_ms < SHORT_TURN_MS)
