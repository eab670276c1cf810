"""The French and Spanish decks. A card is its rank and then a suit letter, as in `td` and `12e`."""

from collections.abc import Iterable, Sequence


class Deck:
    def __init__(self, ranks: Sequence[str], suits: str) -> None:
        self.cards = tuple(rank + suit for rank in ranks for suit in suits)
        """In card order: by rank, then by suit letter."""
        self.ranks = {card: ranks.index(card[:-1]) + 1 for card in self.cards}
        """Each card's place among the ranks, from 1 for the lowest."""
        self._places = {card: place for place, card in enumerate(self.cards)}

    def in_order(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=self._places.__getitem__)

    def without(self, cards: Iterable[str]) -> list[str]:
        gone = set(cards)
        return [card for card in self.cards if card not in gone]


FRENCH = Deck("23456789tjqka", suits="cdhs")
SPANISH = Deck(("1", "2", "3", "4", "5", "6", "7", "10", "11", "12"), suits="bceo")
"""Its suits are clubs (bastos), cups (copas), swords (espadas) and coins (oros)."""


def suit(card: str) -> str:
    return card[-1]


def deal(stock: list[str], seats: int, first: int, each: int) -> list[list[str]]:
    """Takes cards off the front of `stock`, one at a time round the table. Returns each seat's."""
    cards = stock[: seats * each]
    del stock[: seats * each]
    return [cards[(seat - first) % seats :: seats] for seat in range(seats)]
