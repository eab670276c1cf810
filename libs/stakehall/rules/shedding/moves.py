"""Reading and spelling the `pl` move."""

import re
from dataclasses import dataclass
from typing import Self

from stakehall.engine import IllegalMove

_CARDS = re.compile(r"(?P<card>[rgby](?:[0-9rs]|\+2))(?P=card)*")
_WILDS = re.compile(r"(?P<card>w(?:\+4)?)(?P=card)*(?P<colour>[rgby])?")


@dataclass(frozen=True)
class Play:
    card: str
    copies: int = 1
    colour: str = ""
    """The colour named along with a wild, if one was."""

    @classmethod
    def read(cls, cards: str) -> Self:
        """From what follows the command word, without spaces."""
        if not (found := _CARDS.fullmatch(cards) or _WILDS.fullmatch(cards)):
            raise IllegalMove("name one kind of card, like g5, rr, ys, b+2, w or w+4r")
        card, colour = found["card"], found.groupdict().get("colour") or ""
        return cls(card, (len(cards) - len(colour)) // len(card), colour)

    def __str__(self) -> str:
        return f"pl {self.card * self.copies}{self.colour}"
