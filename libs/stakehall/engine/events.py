"""What happens in a match, as plain JSON, and who may know of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import orjson

Json = dict[str, Any]


def encode(value: object) -> bytes:
    """Dataclasses, lists and scalars as JSON. Sets are refused: their order would not replay."""
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def plain(value: object) -> Json:
    """A detached copy of a dataclass, made of JSON data only."""
    data: Json = orjson.loads(encode(value))
    return data


@dataclass(frozen=True)
class Event:
    data: Json
    """The fields of the game's dataclass, and `type`: the name of its class in snake case."""
    to: tuple[int, ...] | None = None
    """The seats that may know of it; None for everyone. With no seats, only the log holds it."""

    @classmethod
    def of(cls, fact: object, to: Iterable[int] | None = None) -> Self:
        data = {"type": _type_name(type(fact).__name__), **plain(fact)}
        return cls(data, None if to is None else tuple(sorted(to)))

    def reaches(self, seat: int | None) -> bool:
        return self.to is None or seat in self.to


@cache
def _type_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


@dataclass(frozen=True)
class Automatic:
    """The events that follow come from a move made for this seat."""

    seat: int


@dataclass(frozen=True)
class Resigned:
    seat: int


@dataclass(frozen=True)
class Joined:
    seat: int


@dataclass(frozen=True)
class Resumed:
    lost_ms: int


@dataclass(frozen=True)
class Ended:
    winners: tuple[int, ...]
    reason: str


@dataclass(frozen=True)
class CalledOff:
    reason: str
