"""Fair dealing: a hand commits to its whole deck, and opens only the cards that are shown.

    leaf       = sha256(salt + ":" + card)    one for each place in the deck, top first
    commitment = sha256(the 52 leaves, joined with nothing between)

All of it is ASCII text. A salt is 32 lower-case hex digits and a hash 64. This proves that every card was in
its place before any was seen. It does not prove that the shuffle was fair, or that the hall told nobody.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stakehall.engine import Json, RandomStream
from stakehall.holdem.cards import DECK, board_places, hole_places
from stakehall.holdem.events import DeckSealed

_SALT_DIGITS = 32
_OPENINGS = ("hole_dealt", "hole_shown", "board_dealt", "rabbit_shown")


class BrokenSeal(Exception):
    """The events do not match what their hand committed to."""


def draw_salts(random: RandomStream) -> tuple[str, ...]:
    """128 bits for each place in the deck, stretched from 256 bits of the stream."""
    key = b"".join(random.below(2**32).to_bytes(4) for _ in range(8))
    digits = hashlib.shake_256(key).hexdigest(len(DECK) * _SALT_DIGITS // 2)
    return tuple(digits[at : at + _SALT_DIGITS] for at in range(0, len(digits), _SALT_DIGITS))


def seal(deck: Sequence[str], salts: Sequence[str]) -> DeckSealed:
    leaves = tuple(map(_leaf, salts, deck))
    return DeckSealed(_sha256("".join(leaves)), leaves)


def verify(events: Iterable[Json]) -> int:
    """Checks the events that one player or spectator saw, from the start of any hand on.

    Returns the number of cards proven, or raises BrokenSeal.
    """
    hands: list[_SealedHand] = []
    for event in events:
        try:
            if event["type"] == "hand_begun":
                seats = event["seats"]
                hands.append(_SealedHand(int(event["number"]), seats, seats.index(event["button"])))
            elif event["type"] == "deck_sealed":
                hands[-1].seal(event["commitment"], event["leaves"])
            elif event["type"] in _OPENINGS:
                hands[-1].open(event)
        except BrokenSeal as error:
            raise BrokenSeal(f"hand {hands[-1].number}: {error}") from None
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise BrokenSeal("an event is malformed, or comes before its hand and seal") from error
    return sum(len(hand.opened) for hand in hands)


@dataclass
class _SealedHand:
    number: int
    seats: Sequence[int]
    button: int
    leaves: Sequence[str] = ()
    board_size: int = 0
    opened: dict[str, int] = field(default_factory=dict)

    def seal(self, commitment: str, leaves: Sequence[str]) -> None:
        if self.leaves:
            raise BrokenSeal("the deck was sealed twice")
        if len(leaves) != len(DECK) or not all(re.fullmatch("[0-9a-f]{64}", leaf) for leaf in leaves):
            raise BrokenSeal("a seal has 52 leaves, each a SHA-256 in lower-case hex")
        if _sha256("".join(leaves)) != commitment:
            raise BrokenSeal("the leaves do not match the commitment")
        self.leaves = leaves

    def open(self, event: Json) -> None:
        """Places come from the rules of the deal and never from the event, so no card can be swapped in."""
        places: Sequence[int]
        if event["type"].startswith("hole"):
            places = hole_places(self.seats.index(event["seat"]), self.button, len(self.seats))
        else:
            places = board_places(len(self.seats))[self.board_size :][: len(event["cards"])]
            self.board_size += len(places)
        for place, card, salt in zip(places, event["cards"], event["salts"], strict=True):
            if card not in DECK or _leaf(salt, card) != self.leaves[place]:
                raise BrokenSeal(f"card {place + 1} of the deck is not the one that was sealed")
            if self.opened.setdefault(card, place) != place:
                raise BrokenSeal(f"the deck holds {card} twice")


def _leaf(salt: str, card: str) -> str:
    return hashlib.sha256(f"{salt}:{card}".encode()).hexdigest()


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
