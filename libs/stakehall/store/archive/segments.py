"""A segment: a run of one journal's messages, as a file of compressed and encrypted blocks. No I/O."""

import hashlib
import hmac
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import zstandard
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pydantic import Field

from stakehall.messages.base import Unreadable, Versioned
from stakehall.messages.records.pages import Damaged

MAGIC = b"stakehall segment\n"
SEGMENT_BYTES = 16 * 2**20
BLOCK_BYTES = 2**16
"""Both count the pages before compression. Reading one page costs one block."""
MAX_HEADER_BYTES = 2**16

_NONCE_BYTES = 12
_LEVEL = 9


class SegmentHeader(Versioned):
    journal: str = Field(pattern=r"^[a-z0-9]+(\.[0-9]+)?$")
    first: int
    last: int
    """Sequence numbers. The last is a page's."""
    prev: str
    """The hash of the journal's previous segment, or empty."""
    page_before: str
    last_page: str
    """The hashes of the page before `first`, and of page `last`."""
    key: str = Field(pattern=r"^[0-9a-f]{16}$")
    page_bytes: int
    blocks: tuple[tuple[int, int], ...]
    """Each block's last sequence number and length."""


class Block(NamedTuple):
    first: int
    last: int
    start: int
    end: int
    """Offsets in the file."""


class Segment(Versioned):
    """What the hall keeps in NATS about a segment."""

    header: SegmentHeader
    hash: str = Field(pattern=r"^[0-9a-f]{64}$")
    """Of the whole file."""
    size: int

    @staticmethod
    def of(file: bytes) -> "Segment":
        """Raises Unreadable."""
        if not file.startswith(MAGIC):
            raise Unreadable("it is no segment")
        header = SegmentHeader.decode(file[len(MAGIC) : MAX_HEADER_BYTES].partition(b"\n")[0])
        return Segment(header=header, hash=hashlib.sha256(file).hexdigest(), size=len(file))

    @property
    def name(self) -> str:
        """Its hash is part of it, so halls that were restored from one backup overwrite nothing."""
        header = self.header
        return f"{header.key}/{header.journal}/{header.first:012}-{header.last:012}-{self.hash[:16]}.segment"

    def blocks(self) -> Iterator[Block]:
        first, start = self.header.first, self.size - sum(length for _, length in self.header.blocks)
        for last, length in self.header.blocks:
            yield Block(first, last, start, start + length)
            first, start = last + 1, start + length

    def damage(self, what: str) -> Damaged:
        pages = f"pages {self.header.first} to {self.header.last}"
        return Damaged(self.header.journal, f"the archive's segment {self.name}, with {pages}, is {what}")

    def check(self, file: bytes) -> None:
        if hashlib.sha256(file).hexdigest() != self.hash:
            raise self.damage("altered")

    def unpack(self, key: bytes, block: Block, data: bytes) -> list[bytes]:
        """The messages in a block's bytes. Raises Damaged."""
        label = _label(self.header, block.first, block.last)
        try:
            plain = zstandard.decompress(AESGCM(key).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], label))
        except (InvalidTag, ValueError):
            raise self.damage("altered") from None
        messages, end = [], 0
        while (start := end + 4) <= len(plain):
            end = start + int.from_bytes(plain[end:start])
            messages.append(plain[start:end])
        return messages


def first_page_in(name: str) -> int | None:
    """None if it is not a segment's name."""
    found = re.search(r"/(\d{12})-\d{12}-[0-9a-f]{16}\.segment$", name)
    return int(found[1]) if found else None


def pack(header: SegmentHeader, key: bytes, messages: Sequence[bytes]) -> bytes:
    """The file, with the header's `blocks` filled in. Two archivers make the same bytes of the same pages."""
    nonce_key = hmac.digest(key, b"nonce", "sha256")
    blocks: dict[int, bytes] = {}
    plain, first = bytearray(), header.first
    for seq, message in enumerate(messages, header.first):
        plain += len(message).to_bytes(4) + message
        if len(plain) >= BLOCK_BYTES or seq == header.last:
            packed, label = zstandard.compress(bytes(plain), _LEVEL), _label(header, first, seq)
            nonce = hmac.digest(nonce_key, label + packed, "sha256")[:_NONCE_BYTES]
            blocks[seq] = nonce + AESGCM(key).encrypt(nonce, packed, label)
            plain, first = bytearray(), seq + 1
    header = header.model_copy(update={"blocks": tuple((last, len(data)) for last, data in blocks.items())})
    return b"".join((MAGIC, header.encode(), b"\n", *blocks.values()))


def _label(header: SegmentHeader, first: int, last: int) -> bytes:
    """Ties a block to its place, and to one history of the journal."""
    return f"{header.journal} {first} {last} {header.last_page}".encode()
