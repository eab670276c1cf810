"""How strong the best five of up to seven cards are, as one number: the higher wins.

Each card has a code, and the sum of a hand's codes holds its count of every rank, its count of every suit
and its cards. One addition then finds a flush, and one table look-up gives the strength. The tables fill as
they are used (to about 80,000 entries at most), so there is nothing to build, ship or compile.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations

from stakehall.holdem.cards import ACE, DECK, RANKS, SUITS

_SUIT_COUNTS_AT = 3 * len(RANKS)
_CARDS_AT = _SUIT_COUNTS_AT + 4 * len(SUITS)
_RANK_COUNTS = (1 << _SUIT_COUNTS_AT) - 1
_SUIT_COUNTS = 0xFFFF << _SUIT_COUNTS_AT
# Three more than a suit's count sets the top bit of its four exactly when the count is five or more.
_THREE_OF_EACH_SUIT = 0x3333 << _SUIT_COUNTS_AT
_FLUSH_BITS = 0x8888 << _SUIT_COUNTS_AT
_HIGH_TO_LOW = range(ACE, 1, -1)


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


def _code(card: str) -> int:
    rank, suit = RANKS.index(card[0]), SUITS.index(card[1])
    return 1 << 3 * rank | 1 << _SUIT_COUNTS_AT + 4 * suit | 1 << _CARDS_AT + len(RANKS) * suit + rank


CODES = {card: _code(card) for card in DECK}


def code_of(cards: Iterable[str]) -> int:
    return sum(map(CODES.__getitem__, cards))


def strength(cards: Iterable[str]) -> int:
    return strength_of_code(code_of(cards))


def strength_of_code(code: int) -> int:
    if flush := (code + _THREE_OF_EACH_SUIT) & _FLUSH_BITS:
        suit = (flush.bit_length() - _SUIT_COUNTS_AT) // 4 - 1
        return _suited(code >> _CARDS_AT + len(RANKS) * suit & (1 << len(RANKS)) - 1)
    return _unsuited(code & _RANK_COUNTS)


def strengths_with(hands: Sequence[int], endings: Sequence[int]) -> Iterator[list[int]]:
    """For each hand, its strength with each ending. All go by rank, and then the few flushes are mended."""
    ranks = [ending & _RANK_COUNTS for ending in endings]
    by_suits: dict[int, list[int]] = defaultdict(list)
    for place, ending in enumerate(endings):
        by_suits[ending & _SUIT_COUNTS].append(place)
    for hand in hands:
        strengths = list(map(_unsuited, map((hand & _RANK_COUNTS).__add__, ranks)))
        for suits, places in by_suits.items():
            if (hand + suits + _THREE_OF_EACH_SUIT) & _FLUSH_BITS:
                for place in places:
                    strengths[place] = strength_of_code(hand + endings[place])
        yield strengths


def unpack(value: int) -> tuple[Kind, list[int]]:
    """A strength's kind, and the ranks that order hands of that kind, weightiest first."""
    return Kind(value >> 20), [rank for shift in (16, 12, 8, 4, 0) if (rank := value >> shift & 15)]


def best_five(cards: Sequence[str]) -> tuple[str, ...]:
    return max(combinations(cards, 5), key=strength)


def _pack(kind: Kind, ranks: Sequence[int]) -> int:
    return kind << 20 | sum(rank << 16 - 4 * place for place, rank in enumerate(ranks))


def _top_of_straight(ranks: Sequence[int]) -> int | None:
    """`ranks` are distinct and falling."""
    run = [*ranks, 1] if ranks[0] == ACE else ranks
    return next((top for top, bottom in zip(run, run[4:], strict=False) if top - bottom == 4), None)


@cache
def _suited(rank_bits: int) -> int:
    ranks = [rank for rank in _HIGH_TO_LOW if rank_bits >> rank - 2 & 1]
    top = _top_of_straight(ranks)
    return _pack(Kind.STRAIGHT_FLUSH, [top]) if top else _pack(Kind.FLUSH, ranks[:5])


@cache
def _unsuited(rank_counts: int) -> int:
    counts = {rank: count for rank in _HIGH_TO_LOW if (count := rank_counts >> 3 * (rank - 2) & 7)}
    groups = sorted(counts, key=counts.__getitem__, reverse=True)
    most, next_most = counts[groups[0]], counts[groups[1]] if len(groups) > 1 else 0

    def with_kickers(kind: Kind, named: int, kickers: int) -> int:
        return _pack(kind, groups[:named] + sorted(groups[named:], reverse=True)[:kickers])

    if most == 4:
        return with_kickers(Kind.FOUR_OF_A_KIND, 1, 1)
    if most == 3 and next_most >= 2:
        return _pack(Kind.FULL_HOUSE, groups[:2])
    if top := _top_of_straight(list(counts)):
        return _pack(Kind.STRAIGHT, [top])
    if most == 3:
        return with_kickers(Kind.THREE_OF_A_KIND, 1, 2)
    if most == 2:
        return with_kickers(Kind.TWO_PAIR, 2, 1) if next_most == 2 else with_kickers(Kind.PAIR, 1, 3)
    return _pack(Kind.HIGH_CARD, groups[:5])
