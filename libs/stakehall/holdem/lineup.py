"""Who plays a hand at a table, and how the button and blinds move from one hand to the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from stakehall.holdem.hand import Hand


def seat_after(seat: int, seats: Collection[int]) -> int:
    """The first of `seats` to the left of a seat, which need not be among them."""
    return min((other for other in seats if other > seat), default=min(seats))


def _seat_before(seat: int, seats: Collection[int]) -> int:
    return max((other for other in seats if other < seat), default=max(seats))


@dataclass(frozen=True)
class Positions:
    button: int
    small: int | None
    """None for a dead small blind."""
    big: int

    @classmethod
    def first(cls, button: int, seats: Collection[int]) -> Self:
        small = button if len(seats) == 2 else seat_after(button, seats)
        return cls(button, small, seat_after(small, seats))

    def moved_on(self, seats: Collection[int]) -> "Positions":
        """For the next hand's seats. The big blind leads, so that nobody skips or repeats it."""
        big = seat_after(self.big, seats)
        before = _seat_before(big, seats)
        if len(seats) == 2:
            return Positions(before, before, big)
        if self.big in seats:
            return Positions(_seat_before(self.big, seats), self.big, big)
        return Positions(before, None, big)


@dataclass(frozen=True)
class Lineup:
    """All that is settled before a hand's shuffle. Seats are the table's."""

    number: int
    seats: tuple[int, ...]
    """Those dealt in, lowest first. A seat's place here is its number in the `Hand`."""
    stacks: tuple[int, ...]
    positions: Positions
    blinds: tuple[int, int]
    posts: tuple[int, ...] = ()
    """Those who come back by posting a big blind."""

    def deal(self, deck: Sequence[str], *, paced: bool = False) -> Hand:
        return Hand.deal(
            self.stacks,
            self.seats.index(self.positions.button),
            self.blinds,
            deck,
            dead_small=self.positions.small is None,
            posts=[self.seats.index(seat) for seat in self.posts],
            paced=paced,
        )
