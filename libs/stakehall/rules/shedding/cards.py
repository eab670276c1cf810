"""The 108 cards. A card is its colour and its figure, as in `g0`, `rr` and `b+2`, or `w` or `w+4`."""

from collections.abc import Iterable, Sequence

COLOURS = ("r", "g", "b", "y")
REVERSE, SKIP, DRAW_TWO = "r", "s", "+2"
WILD, WILD_FOUR = "w", "w+4"

_FIGURES = (*"0123456789", REVERSE, SKIP, DRAW_TWO)
KINDS = (*(colour + figure for colour in COLOURS for figure in _FIGURES), WILD, WILD_FOUR)
"""Each different card, in card order."""
_PLACES = {card: place for place, card in enumerate(KINDS)}


def is_wild(card: str) -> bool:
    return card[0] == WILD


def figure(card: str) -> str:
    return card[1:]


def penalty_of(card: str) -> int:
    return int(card[-1]) if "+" in card else 0


def points(card: str) -> int:
    """What the card is worth to the winner, when it is left in a hand."""
    if is_wild(card):
        return 50
    return int(figure(card)) if figure(card).isdigit() else 20


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_PLACES.__getitem__)


def most_held(hand: Sequence[str]) -> str:
    """The commonest colour in a hand, and the earliest among equals."""
    return max(COLOURS, key=[card[0] for card in hand].count)


def _copies(card: str) -> int:
    if is_wild(card):
        return 4
    return 1 if figure(card) == "0" else 2


DECK = tuple(card for card in KINDS for _ in range(_copies(card)))
