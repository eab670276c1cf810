"""Making fifteen, and what the captured cards score."""

from collections.abc import Sequence
from dataclasses import dataclass

from stakehall.rules.decks import SPANISH, suit

FIFTEEN = 15
VALUES = SPANISH.ranks
"""1 to 7 as numbered; the 10, 11 and 12 are worth 8, 9 and 10."""


def worth(cards: Sequence[str]) -> int:
    return sum(VALUES[card] for card in cards)


def groups(table: Sequence[str], wanted: int) -> list[list[str]]:
    """Every way to make `wanted` from cards that are in card order."""
    found = []
    for place, card in enumerate(table):
        rest = wanted - VALUES[card]
        if rest < 0:
            break
        found += [[card, *group] for group in groups(table[place + 1 :], rest)] if rest else [[card]]
    return found


@dataclass(frozen=True)
class Pile:
    """What a seat has captured in this hand."""

    cards: int = 0
    coins: int = 0
    sevens: int = 0
    seven_of_coins: bool = False
    escobas: int = 0

    def plus(self, cards: Sequence[str], escobas: int) -> "Pile":
        return Pile(
            self.cards + len(cards),
            self.coins + sum(suit(card) == "o" for card in cards),
            self.sevens + sum(VALUES[card] == 7 for card in cards),
            self.seven_of_coins or "7o" in cards,
            self.escobas + escobas,
        )


@dataclass(frozen=True)
class Scored:
    seat: int
    points: int
    cause: str
    """`escobas`, `most_cards`, `most_coins`, `seven_of_coins` or `most_sevens`."""


def score(piles: Sequence[Pile]) -> list[Scored]:
    scored = [Scored(seat, pile.escobas, "escobas") for seat, pile in enumerate(piles) if pile.escobas]
    contests = {
        "most_cards": [pile.cards for pile in piles],
        "most_coins": [pile.coins for pile in piles],
        "seven_of_coins": [int(pile.seven_of_coins) for pile in piles],
        "most_sevens": [pile.sevens for pile in piles],
    }
    for cause, counts in contests.items():
        if counts.count(max(counts)) == 1:
            scored.append(Scored(counts.index(max(counts)), 1, cause))
    return scored
