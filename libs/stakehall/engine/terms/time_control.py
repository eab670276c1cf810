"""A clock: a bank of time for each seat, and an increment for each turn that it completes."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Self

from stakehall.config import read_duration, spell_duration
from stakehall.config.values import MAX_VALUE_LENGTH

LEAST_BANK_MS = 1000
MOST_BANK_MS = 14 * 86_400_000
MOST_INCREMENT_MS = 86_400_000

_ALLOWED = "write a bank of 1s to 14d, and any increment up to 1d, like 5m+3s, 5+3 or 10m"
_AMBIGUOUS_FROM = 180
"""Players write a bank in minutes, and PGN writes it in seconds. From here on, either may be meant."""
_NUMBER = re.compile(r"\d{0,9}[.,]?\d{1,6}", re.ASCII)
_ZERO = re.compile(r"0+(?:[.,]0+)? ?(?:ms?|min\w*|s|se[cg]\w*)")
_SHORTHAND = {"1/2": "0.5", "1/4": "0.25", "3/4": "0.75", "''": "s", '"': "s", "'": "m"}
_LOOK_ALIKES = str.maketrans("\u2044\u2032\u2019\u201d|", "/''\"+")
"""A fraction's slash, a prime, a phone's curly quotes, and the bar of 5|3."""


@dataclass(frozen=True, slots=True)
class TimeControl:
    bank_ms: int
    increment_ms: int = 0

    @classmethod
    def read(cls, typed: object) -> Self:
        """Reads `5m+3s`, `10 min`, or `5+3` for minutes and seconds. Raises ValueError."""
        if not isinstance(typed, str | int | float) or len(str(typed)) > MAX_VALUE_LENGTH:
            raise ValueError(f"takes one short value; {_ALLOWED}")
        shown = " ".join(str(typed).split())
        text = unicodedata.normalize("NFKC", shown).lower().translate(_LOOK_ALIKES)
        for short, plain in _SHORTHAND.items():
            text = re.sub(rf"(?<!\d){short}" if "/" in short else short, plain, text)
        bank, plus, increment = (part.strip() for part in text.partition("+"))
        if _NUMBER.fullmatch(bank):
            if not plus:
                raise ValueError(f'"{shown}" has no unit; write {bank}m or {bank}s')
            if float(bank.replace(",", ".")) >= _AMBIGUOUS_FROM:
                raise ValueError(f'"{shown}" is ambiguous; write its bank as {bank}m or {bank}s')
            bank += "m"
        if _NUMBER.fullmatch(increment):
            increment += "s"
        try:
            has_increment = plus and not _ZERO.fullmatch(increment)
            clock = cls(read_duration(bank), read_duration(increment) if has_increment else 0)
        except ValueError:
            raise ValueError(f'"{shown}" is not a clock; {_ALLOWED}') from None
        if not LEAST_BANK_MS <= clock.bank_ms <= MOST_BANK_MS or clock.increment_ms > MOST_INCREMENT_MS:
            raise ValueError(f'"{shown}" is out of range; {_ALLOWED}')
        return clock

    def __str__(self) -> str:
        increment = f"+{spell_duration(self.increment_ms)}" if self.increment_ms else ""
        return spell_duration(self.bank_ms) + increment


@dataclass(frozen=True, slots=True)
class Banks:
    """The time that each seat has left. Times are match time, so an outage costs nothing."""

    left_ms: tuple[int, ...]
    as_of_ms: int = 0
    running: tuple[int, ...] = ()
    """The seats whose time is passing."""

    def at(self, now_ms: int) -> tuple[int, ...]:
        spent_ms = now_ms - self.as_of_ms
        return tuple(
            max(0, left - spent_ms) if seat in self.running else left
            for seat, left in enumerate(self.left_ms)
        )

    def switched(self, now_ms: int, running: tuple[int, ...]) -> "Banks":
        return Banks(self.at(now_ms), now_ms, running)

    def credited(self, seat: int, increment_ms: int) -> "Banks":
        left_ms = tuple(left + increment_ms * (each == seat) for each, left in enumerate(self.left_ms))
        return replace(self, left_ms=left_ms)

    def joined(self, bank_ms: int) -> "Banks":
        return replace(self, left_ms=(*self.left_ms, bank_ms))

    def flag_ms(self, seat: int) -> int:
        """When a running seat's time runs out."""
        return self.as_of_ms + self.left_ms[seat]
