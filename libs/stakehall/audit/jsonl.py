"""The export file: one stored message a line, byte for byte, and last a manifest that seals them.

docs/log-format.md specifies it.
"""

import asyncio
import errno
import hashlib
import re
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import AsyncGenerator, Container, Iterator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import BinaryIO, Self

import orjson

from stakehall.audit.archive import Archive
from stakehall.audit.cut import LEDGER, MATCHES, STAKES
from stakehall.events.base import Unreadable, Versioned
from stakehall.log import Stored

MAX_LINE_BYTES = 4 * 2**20

_MAX_DAMAGE = 20
_LINES_AT_A_TIME = 500
_LINE = re.compile(
    rb'\{"stream":"(STAKES|LEDGER|MATCHES_(?:0|[1-9][0-9]?))","seq":([0-9]{1,18}),'
    rb'"subject":"((?:[^"\\]++|\\.)*+)",(?:"message":(\{.*\})|"base64":"((?:[A-Za-z0-9+/=]{4})*)")\}\n'
)
_MANIFEST = re.compile(rb'(\{"manifest":(\{.*\})),"sha256":"([0-9a-f]{64})"\}\n?')


class Manifest(Versioned):
    streams: dict[str, int]
    """The number of lines for each."""
    partial: bool
    """Whether the logs of some matches were left out on purpose."""


class Writer:
    def __init__(self, out: BinaryIO) -> None:
        self._out = out
        self._hash = hashlib.sha256()
        self._streams: Counter[str] = Counter()

    def add(self, stream: str, stored: Stored) -> None:
        data = stored.data
        is_plain = not stored.is_stray and _is_one_line_of_json(data)
        body = b'"message":%b' % data if is_plain else b'"base64":"%b"' % b64encode(data)
        subject = orjson.dumps(stored.subject)
        self._write(
            b'{"stream":"%b","seq":%d,"subject":%b,%b}\n' % (stream.encode(), stored.seq, subject, body)
        )
        self._streams[stream] += 1

    def seal(self, *, partial: bool = False) -> None:
        self._write(b'{"manifest":%b' % Manifest(streams=dict(self._streams), partial=partial).encode())
        self._out.write(b',"sha256":"%b"}\n' % self._hash.hexdigest().encode())

    def _write(self, data: bytes) -> None:
        self._hash.update(data)
        self._out.write(data)


async def write_jsonl(archive: Archive, out: BinaryIO, only: Container[str] | None = None) -> int:
    """Gives the number of messages. With `only`, the logs of other matches are left out."""
    writer, count = Writer(out), 0
    for stream in (STAKES, LEDGER, *(f"{MATCHES}{partition}" for partition in archive.partitions)):
        is_whole = only is None or not stream.startswith(MATCHES)
        async with aclosing(archive.messages(stream)) as messages:
            async for stored in messages:
                if is_whole or stored.subject.rpartition(".")[2] in (only or ()):
                    writer.add(stream, stored)
                    count += 1
    writer.seal(partial=only is not None or archive.is_partial)
    return count


class FileArchive(Archive):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sizes = {}
        self._spans: dict[str, tuple[int, int]] = {}

    @classmethod
    async def surveyed(cls, path: Path) -> Self:
        """Reads the file through once, to check its seal and to find where each stream lies."""
        archive = cls(path)
        with archive.path.open("rb") as file:
            if not file.seekable():
                raise OSError(errno.ESPIPE, "it is a pipe, and an export is read more than once")
            await archive._survey(file)
        return archive

    async def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        start, end = self._spans.get(stream, (0, 0))
        name, messages = stream.encode(), []
        with self.path.open("rb") as file:
            file.seek(start)
            for number, line in enumerate(_lines(file), 1):
                if (start := start + len(line)) > end:
                    break
                if (parts := _LINE.fullmatch(line)) and parts[1] == name:
                    stored = _stored(parts)
                    if stored and subject in (None, stored.subject):
                        messages.append(stored)
                if not number % _LINES_AT_A_TIME:
                    yield messages
                    messages = []
                    await asyncio.sleep(0)  # or no signal could stop a long read
        yield messages

    async def _survey(self, file: BinaryIO) -> None:
        digest, end, is_sealed = hashlib.sha256(), 0, False
        last_seqs: dict[str, int] = {}
        for number, line in enumerate(_lines(file), 1):
            start, end = end, end + len(line)
            if is_sealed:
                self._damaged(f"line {number} comes after the manifest")
            if parts := _LINE.fullmatch(line):
                stream, seq = parts[1].decode(), int(parts[2])
                if seq <= last_seqs.get(stream, 0):
                    self._damaged(f"line {number} is out of order")
                if not parts[3].startswith(stream.lower().replace("_", ".").encode()):
                    self._damaged(f"line {number} has a subject of another stream")
                last_seqs[stream] = seq
                self.sizes[stream] = self.sizes.get(stream, 0) + 1
                self._spans[stream] = (self._spans.get(stream, (start, end))[0], end)
            elif parts := _MANIFEST.fullmatch(line):
                digest.update(parts[1])
                self._check_manifest(parts[2], is_intact=digest.hexdigest().encode() == parts[3])
                is_sealed = True
            else:
                self._damaged(f"line {number} is not a line of an export")
            digest.update(line)
            if not number % _LINES_AT_A_TIME:
                await asyncio.sleep(0)
        if not is_sealed:
            self._damaged("the file has no manifest: it was cut short, or is not a jsonl export")

    def _check_manifest(self, data: bytes, *, is_intact: bool) -> None:
        if not is_intact:
            self._damaged("the file does not have the SHA-256 in its manifest: it was changed")
        try:
            manifest = Manifest.decode(data)
        except Unreadable as error:
            self._damaged(f"the manifest cannot be read: {error}")
            return
        self.is_partial = manifest.partial
        for stream in sorted({*manifest.streams, *self.sizes}):
            if (listed := manifest.streams.get(stream, 0)) != (found := self.sizes.get(stream, 0)):
                self._damaged(f"the manifest lists {listed} lines of {stream}, and the file has {found}")

    def _damaged(self, what: str) -> None:
        if len(self.damage) < _MAX_DAMAGE:
            self.damage += (what,)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.readline(MAX_LINE_BYTES), b"")


def _stored(line: re.Match[bytes]) -> Stored | None:
    with suppress(ValueError):
        return Stored(int(line[2]), orjson.loads(b'"%b"' % line[3]), line[4] or b64decode(line[5]))
    return None


def _is_one_line_of_json(data: bytes) -> bool:
    """All that the hall writes is. Anybody with access to its store could have written something else."""
    with suppress(ValueError):
        orjson.loads(data)
        return data.startswith(b"{") and data.endswith(b"}") and b"\n" not in data and b"\r" not in data
    return False
