"""The base of every game's rule and timing keys."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from stakehall.config import Section


class Rules(Section):
    """Subclasses declare the keys, and config.yml gives their values.

    A match's log holds them resolved. Give a key that you add later a default that plays as before:
    older logs get that value.
    """

    host_options: ClassVar[Mapping[str, str]] = {}
    """What a host may choose on opening a table: each option's name, and the key that it sets."""
    host_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For an option that is a list, the items that it may hold. The page offers them to tick."""

    @property
    def seat_counts(self) -> Sequence[int]:
        """The table sizes allowed: two, up to the `players` key where there is one."""
        return range(2, getattr(self, "players", 2) + 1)

    @property
    def start_delay_ms(self) -> int | None:
        """If set, a table that is not yet full starts this long after it has enough players."""
        return None

    @property
    def allows_late_join(self) -> bool:
        return False

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self
