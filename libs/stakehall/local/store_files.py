"""Checks a stopped store's files for the flipped bits that send nats-server into an endless loop."""

import struct
from collections.abc import Iterator
from pathlib import Path

from stakehall.store.layout import OVERWRITING_STREAMS

_STREAMS = "jetstream/*/streams"
_HEAD = struct.Struct("<IQ")
"""The start of a message in a block file: its length and its sequence number, each with flags on top."""
_SHORTEST = 30
_LENGTH = 2**31 - 1
_ERASED, _TOMBSTONE = 2**63, 2**62
_WIDE_GAP = 2**20


def prepare_store(folder: Path, *, every_block: bool) -> None:
    """Without `every_block`, it reads only each stream's last block, as a starting server does."""
    for name in OVERWRITING_STREAMS:
        # A write that must push out a message behind a damaged one never ends. With no index, the server
        # checks every message first, as it does after a crash.
        for index in folder.glob(f"{_STREAMS}/{name}/msgs/index.db"):
            index.unlink()
    for messages in folder.glob(f"{_STREAMS}/*/msgs"):
        blocks = sorted(messages.glob("*.blk"), key=lambda block: (len(block.stem), block.stem))
        for block in blocks if every_block else blocks[-1:]:
            _mend_numbers(block)


def _mend_numbers(block: Path) -> None:
    """Clears a high bit that has been set in a sequence number, or the server fills the gap in its memory.

    The neighbours show the right number. The server then still checks the message against its checksum.
    """
    heads = list(_heads(block.read_bytes()))
    numbers = [0 if block.stem == "1" else None, *(seq & ~_ERASED for _, _, seq in heads), None]
    for (offset, length, seq), before, after in zip(heads, numbers, numbers[2:], strict=False):
        if bit := _stray_bit(before, seq & ~_ERASED, after):
            with block.open("r+b") as file:
                file.seek(offset)
                file.write(_HEAD.pack(length, seq - bit))


def _stray_bit(before: int | None, number: int, after: int | None) -> int:
    """The one high bit by which a number is above its place between two others; 0 if there is none."""
    if after is not None and after > number:
        return 0
    gaps = (0 if before is None else number - before - 1, 0 if after is None else number - after + 1)
    return next((gap for gap in gaps if gap >= _WIDE_GAP and gap.bit_count() == 1), 0)


def _heads(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Each message's offset, length and number, up to any length that cannot be right."""
    offset = 0
    while offset + _SHORTEST <= len(data):
        length, seq = _HEAD.unpack_from(data, offset)
        if not _SHORTEST <= length & _LENGTH <= len(data) - offset:
            return
        if not seq & _TOMBSTONE:
            yield offset, length, seq
        offset += length & _LENGTH
