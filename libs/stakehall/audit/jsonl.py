"""The export file: one stored message a line, byte for byte, and last a manifest that seals them.

docs/log-format.md specifies it.
"""

import asyncio
import errno
import hashlib
import json
import re
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import AsyncGenerator, Container, Iterator, Mapping
from contextlib import aclosing, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self, TextIO

import orjson

from stakehall.audit.evidence import LEDGER, MATCHES, STAKES, TOURNAMENTS, TRAIL, Evidence, is_stray
from stakehall.audit.live_secrets import find_live_secrets, is_left_out
from stakehall.audit.names import PlayerNames
from stakehall.messages.base import Unreadable, Versioned
from stakehall.store.streams import Stored

MAX_LINE_BYTES = 4 * 2**20
MAX_MANIFEST_BYTES = 128 * 2**20

_MAX_DAMAGE = 20
_LINES_AT_A_TIME = 500
_BYTES_AT_A_TIME = 2**20
_NO_CHARACTER = "\N{REPLACEMENT CHARACTER}".encode()
_LINE = re.compile(
    rb'\{"stream":"(STAKES|LEDGER|TOURNAMENTS|TRAIL|MATCHES_(?:0|[1-9][0-9]?))","seq":([0-9]{1,18}),'
    rb'"subject":"((?:[^"\\]++|\\.)*+)",(?:"message":(\{.*\})|"base64":"((?:[A-Za-z0-9+/=]{4})*)")\}\n'
)
_MANIFEST = re.compile(rb'(\{"manifest":(\{.*\})),"sha256":"([0-9a-f]{64})"\}\n?')


class Manifest(Versioned):
    streams: dict[str, int]
    """The number of lines for each."""
    partial: bool
    """Whether the logs of some matches were left out on purpose."""
    left_out: dict[str, int] | None = None
    """For each match or hand in play, the first commit that is left out, since it holds the seed."""
    names: dict[str, str] | None = None
    """Each player's name on the day of the export, by id. Any other id is its own name."""
    keys: tuple[str, ...] | None = None
    """The public keys that the hall has signed with. The last is the one in use."""


class Exported(NamedTuple):
    messages: int
    left_out: dict[str, int]


class ExportWriter:
    def __init__(self, out: BinaryIO) -> None:
        self._out = out
        self._hash = hashlib.sha256()
        self._streams: Counter[str] = Counter()

    def add(self, stream: str, stored: Stored) -> None:
        data = stored.data
        is_plain = not is_stray(data) and _is_one_line_of_json(data)
        body = b'"message":%b' % data if is_plain else b'"base64":"%b"' % b64encode(data)
        subject = orjson.dumps(stored.subject)
        self._write(
            b'{"stream":"%b","seq":%d,"subject":%b,%b}\n' % (stream.encode(), stored.seq, subject, body)
        )
        self._streams[stream] += 1

    def seal(
        self,
        *,
        partial: bool = False,
        left_out: Mapping[str, int] | None = None,
        names: Mapping[str, str] | None = None,
        keys: tuple[str, ...] = (),
    ) -> None:
        manifest = Manifest(
            streams=dict(self._streams),
            partial=partial,
            left_out=dict(left_out) if left_out else None,
            names=dict(names) if names else None,
            keys=keys or None,
        )
        self._write(b'{"manifest":%b' % manifest.encode())
        self._out.write(b',"sha256":"%b"}\n' % self._hash.hexdigest().encode())

    def _write(self, data: bytes) -> None:
        self._hash.update(data)
        self._out.write(data)


async def write_jsonl(
    evidence: Evidence, out: BinaryIO, only: Container[str] | None = None, *, live_secrets: bool = False
) -> Exported:
    """With `only`, the logs of other matches are left out. So are live secrets, unless they are asked for."""
    writer, count, left_out = ExportWriter(out), 0, dict(evidence.left_out)
    for partition in () if live_secrets else evidence.partitions:
        left_out |= await find_live_secrets(evidence, partition)
    left_out = {match: n for match, n in left_out.items() if only is None or match in only}

    def is_written(commit: Stored) -> bool:
        match = commit.subject.rpartition(".")[2]
        if only is not None and match not in only:
            return False
        return match not in left_out or not is_left_out(commit.data, left_out[match])

    partitions = (f"{MATCHES}{partition}" for partition in evidence.partitions)
    for stream in (STAKES, LEDGER, TOURNAMENTS, *partitions, TRAIL):
        async with aclosing(evidence.messages(stream)) as messages:
            async for stored in messages:
                if not stream.startswith(MATCHES) or is_written(stored):
                    writer.add(stream, stored)
                    count += 1
    names = await evidence.names()
    writer.seal(
        partial=only is not None or evidence.is_partial,
        left_out=left_out,
        names=names.by_id,
        keys=await evidence.keys(),
    )
    return Exported(count, left_out)


class _Place(NamedTuple):
    offset: int
    """As `tell` gives it."""
    lines_before: int


class FileEvidence(Evidence):
    """An editor's encoding, line ends and blank lines are undone before anything is checked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sizes = {}
        self._names = PlayerNames()
        self._keys: tuple[str, ...] = ()
        self._encoding = "utf-8"
        self._spans: dict[str, tuple[_Place, int]] = {}
        """For each stream, a place shortly before its first line, and the number of its last."""

    @classmethod
    async def surveyed(cls, path: Path) -> Self:
        """Reads the file through once, to check its seal and to find where each stream lies."""
        evidence = cls(path)
        with evidence.path.open("rb") as file:
            if not file.seekable():
                raise OSError(errno.ESPIPE, "it is a pipe, and an export is read more than once")
            evidence._encoding = json.detect_encoding(file.read(4))
        with evidence._open_text() as text:
            await evidence._survey(text)
        return evidence

    async def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        start, last = self._spans.get(stream, (_Place(0, 0), 0))
        name, messages, size = stream.encode(), [], 0
        with self._open_text() as file:
            file.seek(start.offset)
            for number, line in enumerate(islice(_lines(file), last - start.lines_before), 1):
                if (parts := _LINE.fullmatch(line)) and parts[1] == name:
                    stored = _stored(parts)
                    if stored and subject in (None, stored.subject):
                        messages.append(stored)
                        size += len(line)
                if not number % _LINES_AT_A_TIME or size > _BYTES_AT_A_TIME:
                    yield messages
                    messages, size = [], 0
                    await asyncio.sleep(0)  # or no signal could stop a long read
        yield messages

    async def names(self) -> PlayerNames:
        return self._names

    async def keys(self) -> tuple[str, ...]:
        return self._keys

    def _open_text(self) -> TextIO:
        return self.path.open(encoding=self._encoding, errors="replace")

    async def _survey(self, file: TextIO) -> None:
        digest, place, is_sealed, garbled = hashlib.sha256(), _Place(0, 0), False, 0
        last_seqs: dict[str, int] = {}
        for number, line in enumerate(_lines(file), 1):
            if not number % _LINES_AT_A_TIME:
                await asyncio.sleep(0)
            if not line:
                continue
            if not garbled and _NO_CHARACTER in line:
                garbled = number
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
                self._spans[stream] = (self._spans.get(stream, (place, 0))[0], number)
            elif parts := _MANIFEST.fullmatch(line):
                digest.update(parts[1])
                self._check_manifest(parts[2], is_intact=digest.hexdigest().encode() == parts[3])
                is_sealed = True
            else:
                self._damaged(
                    f"line {number} is not a line of an export, which must stay byte for byte as written"
                )
            digest.update(line)
            if not number % _LINES_AT_A_TIME:
                place = _Place(file.tell(), number)
        if not is_sealed:
            self._damaged("the file has no manifest: it was cut short, or is not a jsonl export")
        if garbled and self.damage:
            cause = (
                f"line {garbled} is not UTF-8, so an editor may have saved the file again; get a fresh copy"
            )
            self.damage = (cause, *self.damage)

    def _check_manifest(self, data: bytes, *, is_intact: bool) -> None:
        if not is_intact:
            self._damaged("the file does not have the SHA-256 in its manifest: it was changed")
        try:
            manifest = Manifest.decode(data)
        except Unreadable as error:
            self._damaged(f"the manifest cannot be read: {error}")
            return
        self.is_partial, self.left_out = manifest.partial, manifest.left_out or {}
        self._names, self._keys = PlayerNames(manifest.names), manifest.keys or ()
        for stream in sorted({*manifest.streams, *self.sizes}):
            if (listed := manifest.streams.get(stream, 0)) != (found := self.sizes.get(stream, 0)):
                self._damaged(f"the manifest lists {listed} lines of {stream}, and the file has {found}")

    def _damaged(self, what: str) -> None:
        if len(self.damage) < _MAX_DAMAGE:
            self.damage += (what,)


def _lines(file: TextIO) -> Iterator[bytes]:
    """As the hall wrote them. A blank one is empty."""
    while line := file.readline(MAX_LINE_BYTES):
        if line[-1] != "\n" and line.startswith('{"manifest":'):
            line += file.readline(MAX_MANIFEST_BYTES - MAX_LINE_BYTES)
        line = line.rstrip("\n\t \x1a")
        yield line.encode() + b"\n" if line else b""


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
