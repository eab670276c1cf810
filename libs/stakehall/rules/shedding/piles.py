"""Where cards are drawn from, and where they land."""

from collections.abc import Iterable
from typing import Any

from stakehall.engine import Game
from stakehall.rules.shedding.cards import DECK
from stakehall.rules.shedding.events import Reshuffled


class Piles:
    """The face-down pile, with its top card first, and the discards, with theirs last."""

    def __init__(self, game: Game[Any], *, unlimited: bool) -> None:
        self._game = game
        self.unlimited = unlimited
        self.stock = [] if unlimited else game.random.shuffled(DECK)
        self.discards: list[str] = []

    @property
    def size(self) -> int | None:
        return None if self.unlimited else len(self.stock)

    def can_give(self, count: int) -> bool:
        return self.unlimited or count < len(self.stock) + len(self.discards)

    def draw(self, count: int) -> list[str]:
        """As many of `count` cards as there are."""
        if self.unlimited:
            return [self._game.random.choice(DECK) for _ in range(count)]
        if count > len(self.stock) and len(self.discards) > 1:
            self._game.emit(Reshuffled(len(self.discards) - 1))
            self.stock += self._game.random.shuffled(self.discards[:-1])
            del self.discards[:-1]
        cards, self.stock = self.stock[:count], self.stock[count:]
        return cards

    def discard(self, cards: Iterable[str]) -> None:
        self.discards += cards
        if self.unlimited:
            del self.discards[:-1]

    def put_under(self, cards: Iterable[str]) -> None:
        if not self.unlimited:
            self.stock += cards
