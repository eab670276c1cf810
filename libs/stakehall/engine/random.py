"""The only source of chance in a match. docs/log-format.md specifies it for other languages."""

import hmac
import struct
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_WORDS = 2**32
_BLOCK = struct.Struct("<8I")


class RandomStream:
    """HMAC-SHA-256 in counter mode. Streams with different labels are independent."""

    def __init__(self, seed: bytes, label: str) -> None:
        self._seed = seed
        self._label = label.encode() + b"\0"
        self._counter = 0
        self._words: list[int] = []

    def beside(self, label: str) -> "RandomStream":
        """Another stream of the same seed, from its start."""
        return RandomStream(self._seed, label)

    def below(self, limit: int) -> int:
        """A uniform whole number from 0 to `limit` - 1."""
        if not 0 < limit <= _WORDS:
            raise ValueError(f"a draw needs 1 to 2**32 outcomes, not {limit}")
        # Words past the last whole multiple of the limit would favour small results.
        fair = _WORDS - _WORDS % limit
        while True:
            if not self._words:
                self._refill()
            word = self._words.pop()
            if word < fair:
                return word % limit

    def between(self, least: int, most: int) -> int:
        """Both ends included."""
        return least + self.below(most - least + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def dice(self, count: int) -> list[int]:
        return [self.between(1, 6) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher-Yates, from the last place down."""
        deck = list(items)
        for place in range(len(deck) - 1, 0, -1):
            other = self.below(place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    def _refill(self) -> None:
        block = hmac.digest(self._seed, self._label + self._counter.to_bytes(8), "sha256")
        self._counter += 1
        # Reversed and read little-endian, so that popping yields the big-endian words in order.
        self._words = list(_BLOCK.unpack(block[::-1]))
