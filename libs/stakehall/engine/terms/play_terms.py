"""What a game lets a table choose, and what one match was given."""

from dataclasses import dataclass
from enum import Flag, auto

from stakehall.engine.terms.time_control import TimeControl

LONG_TURN_MS = 3_600_000
"""A turn that its host made this long loses the match when it runs out."""
LONG_BANK_MS = 86_400_000
"""A clock of some hours is still played in one sitting."""


def over_days_ms(turn_ms: int, *, is_bank: bool) -> int:
    """The length of a turn or a bank, if that makes a game one over days. Otherwise 0."""
    return turn_ms if turn_ms >= (LONG_BANK_MS if is_bank else LONG_TURN_MS) else 0


class Allows(Flag):
    """The engine's features that make sense in a game."""

    CLOCK = auto()
    """A bank for each seat. It needs a `turn_time` key."""
    FIRST = auto()
    """The host says who starts. The game must call `draw_first`."""
    DRAW = auto()
    """Two players may agree a draw."""
    TAKEBACK = auto()
    """Only for a game with no secrets and no chance."""
    ALL = CLOCK | FIRST | DRAW | TAKEBACK


@dataclass(frozen=True, slots=True)
class PlayTerms:
    """A table's terms as the engine plays them. The defaults are those of a table with no options."""

    clock: TimeControl | None = None
    turn_ms: int | None = None
    """The turn time, if the host chose it. No turn is then shorter."""
    first: int | None = None
    """The seat that starts, if that is not left to chance."""
    takebacks: bool = False
    rated: bool = True
    abortable: bool = True
    """False in a tournament, where whoever does not begin must lose."""

    @property
    def loses_on_time(self) -> bool:
        """If not, a turn that runs out is played automatically."""
        return bool(self.clock) or (self.turn_ms or 0) >= LONG_TURN_MS


USUAL_TERMS = PlayTerms()
