"""What a checker must know of a game that deals from sealed decks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from stakehall.engine import Json


@dataclass(frozen=True)
class CardsInView:
    """The cards that one view shows. Each must have been opened."""

    number: int
    """Of the hand, from 1."""
    hands: Mapping[int, Sequence[str]]
    """By the seat that they were dealt to."""
    common: Sequence[str] = ()
    """Those that belong to no seat, in the order of dealing."""
    first: int | None = None
    """In a match's first hand, the seat that `draw_first` gave."""


@dataclass(frozen=True)
class Pack:
    cards: Sequence[str]
    """A whole deck. No two cards are alike."""
    hand_size: int
    """How many each seat is dealt."""
    read_view: Callable[[Json, int | None], CardsInView | None]
    """Takes a view as JSON, and the viewer's seat. Returns None between hands."""

    def __post_init__(self) -> None:
        if len(set(self.cards)) != len(self.cards):
            raise ValueError("a sealed deck's cards must all differ; give copies a suffix, as in r5a and r5b")
