"""The backup file: a gzip of a header line, the messages, and the SHA-256 of both."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, BinaryIO, Literal, NamedTuple

from pydantic import Field

from stakehall.messages.base import Message, NewerFormat, Unreadable, Versioned
from stakehall.messages.records.pages import Mark
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

_MAGIC = b"stakehall backup\n"
_SEAL = b"sha256 "
_MAX_HEADER_BYTES = 2**20
_MAX_LABEL_BYTES = 4096
_MAX_MESSAGE_BYTES = 2**20

_JournalName = Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}(\.[a-z0-9]{1,32})?$")]


class Shape(Message):
    """Those of JetStream's settings for a stream that are the hall's to choose, under JetStream's names."""

    subjects: list[str] = Field(min_length=1)
    discard: Literal["old", "new"]
    max_age: int = 0
    """In nanoseconds."""
    max_msgs_per_subject: int
    deny_delete: bool
    deny_purge: bool
    allow_rollup_hdrs: bool

    def stream(self, connection: Connection, name: str) -> Stream:
        stream = Stream(connection, name, self.subjects[0])
        stream.config = stream.config.evolve(**dict(self) | {"max_age": self.max_age / 10**9})
        return stream


class Header(Versioned):
    at: int
    batch: int
    """The ledger's last."""
    journals: dict[_JournalName, Mark | None] = {}  # noqa: RUF012 - pydantic copies it
    """Each with its mark, which says when it was last served."""
    registries: tuple[_JournalName, ...] = ()
    streams: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")], Shape]
    """All the others. Format 1 has only these."""
    secrets: dict[str, str] | None = Field(None, repr=False)
    """The hall's own, by setting. Only a backup of a data folder has them."""

    @property
    def labels(self) -> list[str]:
        """What a message may be saved under."""
        return [*map(journal_label, self.journals), *map(registry_label, self.registries), *self.streams]


def journal_label(name: str) -> str:
    return f"JOURNAL_{name.upper().replace('.', '_')}"


def registry_label(name: str) -> str:
    return f"REGISTRY_{name.upper()}"


@dataclass(frozen=True)
class Contents:
    at: int
    batch: int
    messages: dict[str, int]
    """How many, by label."""


class Saved(NamedTuple):
    stream: str
    subject: str
    data: bytes


class BackupWriter:
    def __init__(self, packed: gzip.GzipFile, header: Header) -> None:
        self.counts = dict.fromkeys(header.labels, 0)
        self._packed = packed
        self._hash = hashlib.sha256()
        self._write(_MAGIC + header.encode() + b"\n")

    def add(self, stream: str, subject: str, data: bytes) -> None:
        self.counts[stream] += 1
        self._write(b"%b %b %d\n%b\n" % (stream.encode(), subject.encode(), len(data), data))

    def seal(self) -> None:
        self._packed.write(_SEAL + self._hash.hexdigest().encode() + b"\n")

    def _write(self, data: bytes) -> None:
        self._hash.update(data)
        self._packed.write(data)


@contextmanager
def writing(file: BinaryIO, header: Header) -> Iterator[BackupWriter]:
    """The checksum is written only if the block ends well."""
    with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed:
        writer = BackupWriter(packed, header)
        yield writer
        writer.seal()


class BackupReader:
    """Reads from the start. It raises Unreadable at any damage, at the latest after the last message."""

    def __init__(self, file: BinaryIO) -> None:
        file.seek(0)
        self._packed = gzip.GzipFile(fileobj=file, mode="rb")
        with _damage_explained():
            if self._packed.read(len(_MAGIC)) != _MAGIC:
                raise ValueError
            line = self._packed.readline(_MAX_HEADER_BYTES)
            self.header = Header.decode(line)
        self._hash = hashlib.sha256(_MAGIC + line)

    def __iter__(self) -> Iterator[Saved]:
        labels = set(self.header.labels)
        with _damage_explained():
            while (label := self._packed.readline(_MAX_LABEL_BYTES)).count(b" ") == 2:
                stream, subject, size = label.decode().split(" ")
                if stream not in labels or not 0 <= int(size) <= _MAX_MESSAGE_BYTES:
                    raise ValueError
                data = self._packed.read(int(size) + 1)
                self._hash.update(label + data)
                yield Saved(stream, subject, data[:-1])
            if label != _SEAL + self._hash.hexdigest().encode() + b"\n" or self._packed.read(1):
                raise ValueError


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except NewerFormat as error:
        raise NewerFormat(f"{error}; restore it with a later release") from None
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile, Unreadable):
        raise Unreadable(
            "it is damaged, cut short or not a backup; restore from another copy. A backup is binary, "
            "so an editor, a transfer in text mode or PowerShell's > spoils it"
        ) from None
