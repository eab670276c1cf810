"""What happens in a match, as plain JSON, and who may know of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from types import ModuleType
from typing import Any, Self

import orjson

Json = dict[str, Any]
EventTypes = tuple[type | ModuleType, ...]


def encode(value: object) -> bytes:
    """Dataclasses, lists and scalars as JSON. Sets are refused: their order would not replay."""
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def plain(value: object) -> Json:
    """A detached copy of a dataclass, made of JSON data only."""
    data: Json = orjson.loads(encode(value))
    return data


def since(version: int) -> Any:
    """Declares a field that an event gained in this rules version. Older matches' events leave it out."""
    return field(metadata={"since": version})


@dataclass(frozen=True)
class Event:
    data: Json
    """The fields of the game's dataclass, and `type`: the name of its class in snake case."""
    to: tuple[int, ...] | None = None
    """The seats that may know of it; None for everyone. With no seats, only the log holds it."""

    @classmethod
    def of(cls, fact: object, to: Iterable[int] | None = None, version: int = 1) -> Self:
        """`version` is that of the match's rules."""
        name, later_fields = shape_of(type(fact), version)  # type: ignore[arg-type]
        data = {"type": name, **plain(fact)}
        for later in later_fields:
            del data[later]
        return cls(data, None if to is None else tuple(sorted(to)))

    def reaches(self, seat: int | None) -> bool:
        return self.to is None or seat in self.to


@cache
def shape_of(kind: Any, version: int) -> tuple[str, tuple[str, ...]]:
    """An event's `type`, and the fields that it does not have yet in this rules version."""
    later = tuple(each.name for each in fields(kind) if each.metadata.get("since", 1) > version)
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower(), later


@dataclass(frozen=True)
class Automatic:
    """The events that follow come from a move made for this seat."""

    seat: int


@dataclass(frozen=True)
class Resigned:
    seat: int


@dataclass(frozen=True)
class Absent:
    """This person's last three turns ran out."""

    seat: int


@dataclass(frozen=True)
class Returned:
    """An absent person has moved."""

    seat: int


@dataclass(frozen=True)
class Joined:
    seat: int


@dataclass(frozen=True)
class Resumed:
    lost_ms: int


@dataclass(frozen=True)
class ClocksSet:
    """Opens a match that is played on a clock."""

    bank_ms: int
    increment_ms: int


@dataclass(frozen=True)
class LongTurnsSet:
    """Opens a match that is lost by letting a turn run out."""

    turn_ms: int


@dataclass(frozen=True)
class ShuffleOpened:
    """The hall has committed, and waits for each seat with a pledge to reveal it."""

    pledges: list[str | None]
    seal: str | None


@dataclass(frozen=True)
class EntropyPledged:
    """A seat that had no pledge takes part in the next deck's shuffle."""

    seat: int


@dataclass(frozen=True)
class EntropyRevealed:
    seat: int


@dataclass(frozen=True)
class EntropyWithheld:
    """This seat's client has lost its secret, so nobody need wait for it."""

    seat: int


@dataclass(frozen=True)
class EntropyMixed:
    """The shuffle is over. A seat with a pledge and no reveal was left out."""

    pledges: list[str | None]
    reveals: list[str | None]


@dataclass(frozen=True)
class OutOfTime:
    seat: int


@dataclass(frozen=True)
class OfferMade:
    seat: int
    kind: str


@dataclass(frozen=True)
class OfferAccepted:
    seat: int
    """The one that answered."""
    kind: str


@dataclass(frozen=True)
class OfferDeclined:
    seat: int
    """The one that answered."""
    kind: str


@dataclass(frozen=True)
class OfferLapsed:
    seat: int
    """The one that had offered."""
    kind: str


@dataclass(frozen=True)
class TakenBack:
    """The last `moves` moves are undone, and this seat plays its own again."""

    seat: int
    moves: int


@dataclass(frozen=True)
class DrawClaimed:
    seat: int


@dataclass(frozen=True)
class Aborted:
    seat: int


@dataclass(frozen=True)
class Ended:
    winners: tuple[int, ...]
    reason: str


@dataclass(frozen=True)
class CalledOff:
    reason: str
