"""The kinds of message: records are stored, calls are answered, notices are merely heard."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema

FORMAT = 2
"""The version of every message that this release stores. It reads each earlier one too."""

CALL_TIMEOUT_MS = 5000


class Unreadable(Exception):
    """A stored message that this release cannot take. It never quotes the message, which may hold cards."""


class NewerFormat(Unreadable):
    pass


def _stop_at_first_error(schema: object) -> None:
    """Sets `fail_fast` on every collection, or megabytes of bad items would make gigabytes of errors."""
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "dict"):
            schema["fail_fast"] = True
        schema = [part for key, part in schema.items() if key not in ("default", "metadata")]
    for part in schema if isinstance(schema, list | tuple) else ():
        _stop_at_first_error(part)


class Message(BaseModel):
    """Unknown fields are ignored, so that two releases can talk during an upgrade."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        schema = handler(source)
        _stop_at_first_error(schema)
        return schema

    def encode(self) -> bytes:
        """One line of JSON."""
        return self.__pydantic_serializer__.to_json(self)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        message: Self = cls.__pydantic_validator__.validate_json(data)
        return message


class Versioned(Message):
    """Anything stored. A field that is None is left out."""

    v: int = FORMAT

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_none=True)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        try:
            message: Self = cls.__pydantic_validator__.validate_json(data, strict=True)
        except ValidationError as error:
            refuse_if_newer(_version_of(data))
            first = error.errors()[0]
            if first["type"] == "json_invalid":
                raise Unreadable(f"it is malformed JSON ({first['ctx']['error']})") from None
            place = ".".join(map(str, first["loc"])) or "the message"
            raise Unreadable(f"{place} is malformed ({first['type']})") from None
        refuse_if_newer(message.v)
        return message


class Record(Versioned):
    """One link of a hash chain."""

    n: int
    """Counts from 1 within its subject."""
    at: int
    prev: str
    """The SHA-256 of the previous record's stored bytes; empty in the first."""


@dataclass(frozen=True, slots=True)
class Head:
    """How far a chain has got."""

    n: int = 0
    hash: str = ""

    def after(self, data: bytes) -> "Head":
        return Head(self.n + 1, hashlib.sha256(data).hexdigest())

    def is_followed_by(self, record: Record) -> bool:
        """False for a record whose place an earlier one took. Raises Unreadable at a break in the chain."""
        if record.n <= self.n:
            return False
        if record.n > self.n + 1:
            raise Unreadable(f"record {self.n + 1} is missing")
        if record.prev != self.hash:
            raise Unreadable(f"record {record.n} does not hold the hash of the one before it")
        return True


class Encodable(Protocol):
    def encode(self) -> bytes: ...

    @classmethod
    def decode(cls, data: bytes) -> Self: ...


A = TypeVar("A", bound=Encodable)


class Call(Message, Generic[A]):
    """A request to a service, whose answer is an `A`. Making any call twice must be harmless."""

    answer: ClassVar[Any]

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        if arguments := cls.__pydantic_generic_metadata__["args"]:
            cls.answer = arguments[0]

    @property
    def address(self) -> str:
        """The service, and after a dot the partition if it has them."""
        raise NotImplementedError

    def routed(self, shares: Callable[[str], int]) -> Self:
        """As it is to be sent, by a caller that has heard how many shares each service has."""
        return self


class Notice(Message):
    """News for whoever is listening. It may be lost, so nothing may depend on it for more than speed."""


class Done(Message):
    """The answer to a call that has nothing to say."""


def _version_of(data: bytes) -> object:
    try:
        return orjson.loads(data)["v"]
    except (ValueError, LookupError, TypeError):
        return None


def refuse_if_newer(version: object) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise NewerFormat(f"it has format version {version}, and this release reads up to {FORMAT}")
