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
    """For an option whose name is not that of its key: the name, and the key that it sets."""
    host_choices: ClassVar[Mapping[str, tuple[str | int | bool, ...]]] = {}
    """The keys that a host may set on opening a table, each with the values that the page offers."""

    @classmethod
    def host_keys(cls) -> dict[str, str]:
        """Each of the game's own options, and the key that it sets."""
        return {name: name for name in cls.host_choices} | dict(cls.host_options)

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
