"""A map for very many things that mostly wait, such as games over days."""

import zlib
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar, TypeVar

import zstandard
from pydantic import ConfigDict, TypeAdapter

V = TypeVar("V")

CHUNK_ENTRIES = 32
COUNTED = "#"
"""Begins a tag whose packed entries are counted."""

_BUCKETS = 1024
_HASH_BYTES, _RECORD_BYTES = 4, 8


@dataclass(eq=False)
class PackedMap(MutableMapping[str, V]):
    """The newest entries are objects. The older ones are packed, in about a tenth of the memory.

    Reading a packed entry gives a copy, so call `unpack` before you change one in place.
    """

    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", extra="forbid")

    codec: ClassVar[TypeAdapter[Any]]
    most_recent: ClassVar[int]

    recent: dict[str, V] = field(default_factory=dict)
    chunks: dict[int, bytes] = field(default_factory=dict)
    """Compressed lines, oldest first. A line holds a key, its tags and its value, parted by tabs."""
    removed: dict[int, int] = field(default_factory=dict)
    """By chunk, a bit for each of its lines that has been removed."""
    index: dict[int, bytes] = field(default_factory=dict)
    """Buckets of records. A record is the hash of a key or a tag, and the number of a chunk that has it."""
    counts: dict[str, int] = field(default_factory=dict)
    packed: int = 0

    def tags(self, value: V) -> Iterable[str]:
        """What an entry can be found by, besides its key."""
        return ()

    def __len__(self) -> int:
        return len(self.recent) + self.packed

    def __contains__(self, key: object) -> bool:
        return key in self.recent or self._locate(str(key)) is not None

    def __getitem__(self, key: str) -> V:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def get(self, key: str) -> V | None:  # type: ignore[override]
        if key in self.recent or not (found := self._locate(key)):
            return self.recent.get(key)
        return self._value(found[2])

    def __setitem__(self, key: str, value: V) -> None:
        if key not in self.recent:
            self._remove_packed(key)
        self.recent[key] = value
        if len(self.recent) >= self.most_recent + CHUNK_ENTRIES:
            self._pack_oldest()

    def __delitem__(self, key: str) -> None:
        if key in self.recent or not self._remove_packed(key):
            del self.recent[key]

    def __iter__(self) -> Iterator[str]:
        for number in self.chunks:
            yield from (line.partition(b"\t")[0].decode() for line in self._lines(number).values())
        yield from self.recent

    def discard(self, key: str) -> None:
        """Removes an entry if it is there. Unlike `pop`, it does not read a packed one."""
        if self.recent.pop(key, None) is None:
            self._remove_packed(key)

    def unpack(self, key: str) -> V:
        """The entry as an object that may be changed, until another is added."""
        if key not in self.recent:
            self[key] = self[key]
        return self.recent[key]

    def packed_items(self, tag: str | None = None) -> Iterator[tuple[str, V]]:
        """The packed entries, or those with a tag, newest first."""
        wanted = tag.encode() if tag else None
        for number in self._chunks_with(wanted) if wanted else reversed(self.chunks):
            for line in reversed(self._lines(number).values()):
                key, *tags, _ = line.split(b"\t")
                if not wanted or wanted in tags:
                    yield key.decode(), self._value(line)

    def newest_first(self) -> Iterator[tuple[str, V]]:
        yield from reversed(self.recent.items())
        yield from self.packed_items()

    def _value(self, line: bytes) -> V:
        value: V = self.codec.validate_json(line.rpartition(b"\t")[2])
        return value

    def _all_lines(self, number: int) -> list[bytes]:
        return _decompressed(self.chunks[number]).split(b"\n")[1:-1]

    def _lines(self, number: int) -> dict[int, bytes]:
        """The lines that a chunk still has, by their place in it."""
        lines, removed = self._all_lines(number), self.removed.get(number, 0)
        return {place: line for place, line in enumerate(lines) if not removed >> place & 1}

    def _chunks_with(self, name: bytes) -> Iterator[int]:
        """Newest first. Two names may share a hash, so a chunk may not have it after all."""
        slot, digest = _hashed(name)
        bucket = self.index.get(slot, b"")
        end = len(bucket)
        while (at := bucket.rfind(digest, 0, end)) >= 0:
            if not at % _RECORD_BYTES:
                yield int.from_bytes(bucket[at + _HASH_BYTES : at + _RECORD_BYTES])
            end = at + _HASH_BYTES - 1

    def _locate(self, key: str) -> tuple[int, int, bytes] | None:
        """A packed entry's chunk, its place in that, and its line."""
        name = key.encode(errors="replace")
        for number in self._chunks_with(name) if self.packed else ():
            text = _decompressed(self.chunks[number])
            if (at := text.find(b"\n%b\t" % name)) >= 0:
                place, line = text.count(b"\n", 0, at), text[at + 1 : text.index(b"\n", at + 1)]
                if line.partition(b"\t")[0] == name and not self.removed.get(number, 0) >> place & 1:
                    return number, place, line
        return None

    def _pack_oldest(self) -> None:
        lines = []
        for key in list(islice(self.recent, CHUNK_ENTRIES)):
            value = self.recent.pop(key)
            names = "\t".join(dict.fromkeys((key, *self.tags(value))))
            lines.append(b"%b\t%b" % (names.encode(), self.codec.dump_json(value, exclude_none=True)))
            self._count(lines[-1], 1)
        number = next(reversed(self.chunks), 0) + 1
        self.chunks[number] = _compressed(lines)
        for slot, digest in sorted(_hashes_in(lines)):
            self.index[slot] = self.index.get(slot, b"") + digest + number.to_bytes(_HASH_BYTES)

    def _remove_packed(self, key: str) -> bool:
        """Packing a chunk again is slow, so that waits until half of it has gone."""
        if not (found := self._locate(key)):
            return False
        number, place, line = found
        self._count(line, -1)
        self.removed[number] = self.removed.get(number, 0) | 1 << place
        if 2 * self.removed[number].bit_count() >= _decompressed(self.chunks[number]).count(b"\n") - 1:
            self._pack_again(number)
        return True

    def _pack_again(self, number: int) -> None:
        before, lines = self._all_lines(number), [*self._lines(number).values()]
        del self.removed[number]
        if lines:
            self.chunks[number] = _compressed(lines)
        else:
            del self.chunks[number]
        for slot, digest in _hashes_in(before) - _hashes_in(lines):
            bucket, record = self.index[slot], digest + number.to_bytes(_HASH_BYTES)
            at = bucket.index(record)
            while at % _RECORD_BYTES:
                at = bucket.index(record, at + 1)
            self.index[slot] = bucket[:at] + bucket[at + _RECORD_BYTES :]

    def _count(self, line: bytes, change: int) -> None:
        self.packed += change
        for tag in line.decode().split("\t")[1:-1]:
            if tag.startswith(COUNTED):
                self.counts[tag] = self.counts.get(tag, 0) + change


def _compressed(lines: list[bytes]) -> bytes:
    """Each line has a line feed on both sides, so that it can be found by its key."""
    chunk = zstandard.compress(b"\n".join([b"", *lines, b""]), 1)
    return bytes(memoryview(chunk))  # the library's own copy keeps as much memory as the text takes


@lru_cache(maxsize=8)
def _decompressed(chunk: bytes) -> bytes:
    """One decision reads the same entry several times."""
    return zstandard.decompress(chunk)


def _hashed(name: bytes) -> tuple[int, bytes]:
    """A bucket, and the hash. It is the same in every process, since an index is sent and saved."""
    digest = zlib.crc32(name)
    return digest % _BUCKETS, digest.to_bytes(_HASH_BYTES)


def _hashes_in(lines: Iterable[bytes]) -> set[tuple[int, bytes]]:
    return set(map(_hashed, {name for line in lines for name in line.split(b"\t")[:-1]}))
