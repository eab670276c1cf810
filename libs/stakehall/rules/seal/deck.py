"""The seal's hashes, and the public shuffle of the places. The hall and its checkers share them."""

import hashlib
from collections.abc import Iterable, Sequence

from stakehall.engine import RandomStream
from stakehall.engine.shuffle import mix

_SALT_DIGITS = 32


def leaf_of(salt: str, card: str) -> str:
    return hashlib.sha256(f"{salt}:{card}".encode()).hexdigest()


def plain_seal(leaves: Iterable[str]) -> str:
    """The commitment to a deck that is dealt from the top."""
    return hashlib.sha256("".join(leaves).encode()).hexdigest()


def seal_of(leaves: Iterable[str], number: int, seats: Iterable[int], pledges: Iterable[str | None]) -> str:
    """The commitment to a deck that is shuffled in public.

    It covers the seats and the pledges, so that the hall can change neither once it has seen a reveal.
    """
    listed = ",".join(map(str, seats)), ",".join(pledge or "" for pledge in pledges)
    return hashlib.sha256("|".join(["".join(leaves), str(number), *listed]).encode()).hexdigest()


def public_stream(seal: str, reveals: Sequence[str | None], label: str) -> RandomStream:
    return RandomStream(mix(bytes.fromhex(seal), reveals), label)


class SealedDeck:
    """The hall's secret: a card and a salt at each place."""

    def __init__(self, cards: Sequence[str], random: RandomStream) -> None:
        self.cards = random.shuffled(cards)
        # 128 bits for each place, stretched from 256 bits of the stream.
        key = b"".join(random.below(2**32).to_bytes(4) for _ in range(8))
        digits = hashlib.shake_256(key).hexdigest(len(cards) * _SALT_DIGITS // 2)
        salts = [digits[at : at + _SALT_DIGITS] for at in range(0, len(digits), _SALT_DIGITS)]
        self.leaves = tuple(map(leaf_of, salts, self.cards))
        self._salts = dict(zip(self.cards, salts, strict=True))

    def salts_of(self, cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(self._salts[card] for card in cards)


class PublicShuffle:
    """Which places go to whom. It follows from the seal and the reveals, so anyone can work it out.

    A seat's places depend on its number alone. So whoever leaves after the reveals changes nobody's cards.
    """

    def __init__(self, seal: str, reveals: Sequence[str | None], size: int, hand_size: int) -> None:
        self._order = public_stream(seal, reveals, "places").shuffled(range(size))
        self._hand_size = hand_size

    def hand(self, seat: int) -> list[int]:
        return self._order[seat * self._hand_size :][: self._hand_size]

    def common(self, seats: Iterable[int]) -> list[int]:
        """The places that are left after the highest of these seats, in the order of dealing."""
        return self._order[(max(seats) + 1) * self._hand_size :]
