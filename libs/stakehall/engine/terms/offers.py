"""Offers of a draw or a takeback between two seats: which are open, and when another may be made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stakehall.engine.errors import IllegalMove

DRAW, TAKEBACK = "draw", "takeback"
CLAIM, ABORT = "claim draw", "abort"
TABLE_MOVES = frozenset(
    {
        CLAIM,
        ABORT,
        *(f"{verb} {kind}" for verb in ("offer", "accept", "decline") for kind in (DRAW, TAKEBACK)),
    }
)
"""The moves that the engine takes in every game, besides `resign`."""

MOST_TURNED_DOWN = 5
"""Of one seat's offers of one kind, in a match. An offer that lapses was turned down too."""
MOST_TAKEBACKS = 30
"""For each seat. Every one plays the match again from its start."""


@dataclass(frozen=True, slots=True)
class SeatOffer:
    seat: int
    kind: str


class Offers:
    """`turns` is always each seat's turn number, which rises as it moves."""

    def __init__(self) -> None:
        self.open: dict[SeatOffer, tuple[int, ...]] = {}
        """Each with the turn numbers at which it was made."""
        self._turned_down: dict[SeatOffer, tuple[int, int]] = {}
        """How often, and in which of its seat's turns last."""
        self._accepted: Counter[SeatOffer] = Counter()

    @property
    def were_made(self) -> bool:
        return bool(self.open or self._turned_down or self._accepted)

    def obstacle(self, offer: SeatOffer, turns: Sequence[int]) -> str | None:
        """Why this offer cannot be made now."""
        if offer in self.open:
            return f"you have offered a {offer.kind} already"
        if SeatOffer(1 - offer.seat, offer.kind) in self.open:
            return f"your rival has offered a {offer.kind}; accept or decline it"
        count, turn = self._turned_down.get(offer, (0, 0))
        if count >= MOST_TURNED_DOWN:
            return f"{count} of your offers of a {offer.kind} were turned down, which is the most in a match"
        if turn == turns[offer.seat]:
            return f"make a move before you offer a {offer.kind} again"
        if self._accepted[offer] >= MOST_TAKEBACKS:
            return f"you have had {MOST_TAKEBACKS} takebacks, which is the most in a match"
        return None

    def made_to(self, seat: int, kind: str) -> SeatOffer:
        """The open offer that this seat could answer. Raises IllegalMove."""
        if (offer := SeatOffer(1 - seat, kind)) not in self.open:
            raise IllegalMove(f"no {kind} is on offer to you")
        return offer

    def make(self, offer: SeatOffer, turns: Sequence[int]) -> None:
        self.open[offer] = tuple(turns)

    def accept(self, offer: SeatOffer) -> None:
        del self.open[offer]
        self._accepted[offer] += 1

    def turn_down(self, offer: SeatOffer, turns: Sequence[int]) -> None:
        del self.open[offer]
        self._turned_down[offer] = self._turned_down.get(offer, (0, 0))[0] + 1, turns[offer.seat]

    def lapsed(self, turns: Sequence[int]) -> list[SeatOffer]:
        """A draw lapses when the other seat moves. A takeback is about one position, so any move ends it."""
        return [
            offer
            for offer, then in self.open.items()
            if turns[1 - offer.seat] != then[1 - offer.seat]
            or (offer.kind == TAKEBACK and turns[offer.seat] != then[offer.seat])
        ]
