"""What cards are worth in Truco: in a trick, in envido and in flor."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from stakehall.rules.decks import SPANISH, suit

_GROUPS = (
    *("1e", "1b", "7e", "7o", "3b 3c 3e 3o", "2b 2c 2e 2o", "1c 1o"),
    *("12b 12c 12e 12o", "11b 11c 11e 11o", "10b 10c 10e 10o", "7b 7c"),
    *("6b 6c 6e 6o", "5b 5c 5e 5o", "4b 4c 4e 4o"),
)
RANKING = tuple(tuple(group.split()) for group in _GROUPS)
"""Groups of equal cards, the strongest first."""
STRENGTH = {card: len(RANKING) - place for place, group in enumerate(RANKING) for card in group}

_PIPS = {card: rank if rank <= 7 else 0 for card, rank in SPANISH.ranks.items()}
_SAME_SUIT = 20


@dataclass(frozen=True)
class Played:
    seat: int
    card: str


def envido_count(cards: Sequence[str]) -> int:
    pairs = [_PIPS[one] + _PIPS[other] for one, other in combinations(cards, 2) if suit(one) == suit(other)]
    return _SAME_SUIT + max(pairs) if pairs else max(_PIPS[card] for card in cards)


def flor_count(cards: Sequence[str]) -> int | None:
    return _SAME_SUIT + sum(_PIPS[card] for card in cards) if len(set(map(suit, cards))) == 1 else None


def trick_winner(plays: Sequence[Played]) -> int | None:
    """The seat with the strongest card so far, the earlier of two partners, or None if rivals tie."""
    best = max(STRENGTH[play.card] for play in plays)
    seats = [play.seat for play in plays if STRENGTH[play.card] == best]
    return seats[0] if all(seat % 2 == seats[0] % 2 for seat in seats) else None


def hand_winner(takers: Sequence[int | None], mano: int) -> int | None:
    """The side that has won the hand, if one has, from the seat that took each trick."""
    sides = [seat % 2 for seat in takers if seat is not None]
    if len(takers) < 2:
        return None
    if len(takers) == 2:
        return sides[0] if len(set(sides)) == 1 else None
    if takers[2] is not None:
        return sides[-1]
    return sides[0] if sides else mano % 2
