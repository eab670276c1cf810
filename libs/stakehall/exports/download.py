"""A player's own copy of a match: all that they were sent, and enough to check that the dealing was fair."""

import json
from typing import BinaryIO, Literal

from pydantic import Field

from stakehall.messages.base import Unreadable, Versioned
from stakehall.messages.calls.table import MatchTerms
from stakehall.messages.snapshots import Snapshot

MAX_BYTES = 128 * 2**20
MAX_VALUES = 2_000_000
"""Each takes far more memory than the two or three bytes that can spell it."""


class Download(Versioned):
    kind: Literal["stakehall_download"] = "stakehall_download"
    terms: MatchTerms
    steps: list[Snapshot] = Field(min_length=1)

    def encode(self) -> bytes:
        """Unlike a stored message it keeps its nulls, so that each step is just as the API sent it."""
        return self.__pydantic_serializer__.to_json(self)


def read_download(file: BinaryIO) -> Download:
    """In any of JSON's encodings, with or without a byte-order mark. Raises Unreadable."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES >> 20} MB")
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Unreadable(f"it holds more than {MAX_VALUES:,} values")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Unreadable("it is not in UTF-8 or UTF-16, so an editor may have saved it again") from None
    return Download.decode(text.rstrip("\x1a").encode())
