"""A registry as stored: a journal of changes to keyed entries, and a stream of their erasable parts.

A record's key is `KIND.ID`, and its last record decides. Names, password hashes and addresses are never in
the journal. They are in an ErasablePart, which the record names by sequence number and hash.
"""

import hashlib
from typing import ClassVar, Self

import orjson

from stakehall.engine import Json
from stakehall.messages.base import Message, Versioned

SETTINGS = "settings"
ACCOUNTS = "accounts"
TRAIL = "trail"
REGISTRIES = (SETTINGS, ACCOUNTS, TRAIL)

FENCE_KEY = "fence"
"""The key of a record whose `erasable.seq` is a floor: no later record names a new part at or below it."""


class RegistryEntry(Versioned):
    kind: ClassVar[str]
    erasable: ClassVar[frozenset[str]] = frozenset()
    """The fields that stay out of the journal."""

    @classmethod
    def key(cls, entry_id: str) -> str:
        return f"{cls.kind}.{entry_id}"

    def split(self) -> tuple[Json, Json]:
        """Its fields for the journal, and the erasable ones."""
        fields = self.model_dump(mode="json", exclude_none=True)
        return fields, {name: fields.pop(name) for name in sorted(self.erasable) if name in fields}

    @classmethod
    def join(cls, lasting: Json, erasable: Json) -> Self:
        return cls.decode(orjson.dumps(lasting | erasable))


class ErasablePart(Versioned):
    salt: str
    """Random, so that the journal's hash confirms no guess at what was erased."""
    key: str
    fields: Json
    lasting: Json
    """The entry's other fields when this was written. Only a repair reads them."""


class PartAddress(Message):
    seq: int
    hash: str

    @classmethod
    def of(cls, seq: int, data: bytes) -> Self:
        return cls(seq=seq, hash=hashlib.sha256(data).hexdigest())


class RegistryRecord(Versioned):
    value: Json | None = None
    """None deletes the entry."""
    erasable: PartAddress | None = None


class LastRecords(Versioned):
    """A registry's saved projection: by key, the last record of each entry. It holds nothing erasable."""

    records: dict[str, RegistryRecord]
