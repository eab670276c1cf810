"""What to expect from a turn that is played as well as it can be, for any worth of points in rows."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from operator import itemgetter

from .rules import DICE
from .scoring import ROWS, offers

Dice = tuple[int, ...]
Card = Mapping[str, int]
Worth = Callable[[str, int], float]
"""Of scoring so many points in a row."""

_Pick = Callable[[Sequence[float]], Sequence[float]]


class _Tables:
    """Every set of up to five dice, the full throws first, and how each leads to others."""

    def __init__(self) -> None:
        sets = [
            dice for size in range(DICE, -1, -1) for dice in combinations_with_replacement(range(1, 7), size)
        ]
        self.places = {dice: place for place, dice in enumerate(sets)}
        self.throws = [dice for dice in sets if len(dice) == DICE]
        self.with_one_more: list[_Pick] = [
            itemgetter(*(self.places[tuple(sorted((*dice, face)))] for face in range(1, 7)))
            for dice in sets[len(self.throws) :]
        ]
        self.keeps: list[_Pick] = [
            itemgetter(*{self.places[kept] for size in range(DICE) for kept in combinations(dice, size)})
            for dice in self.throws
        ]


_tables = cache(_Tables)


def worth_of_keeping(card: Card, worth: Worth, throws_left: int) -> Callable[[Dice], float]:
    """For dice in order, with at least one throw to come."""
    scoring = _scoring(card, worth, served=False)
    keeping = _averaged(scoring)
    for _ in range(throws_left - 1):
        keeping = _averaged(_best(scoring, keeping))
    return lambda dice: keeping[_tables().places[dice]]


def worth_of_a_turn(card: Card, worth: Worth) -> float:
    """Before its first throw."""
    scoring = _scoring(card, worth, served=False)
    keeping = _averaged(_best(scoring, _averaged(scoring)))
    return _averaged(_best(_scoring(card, worth, served=True), keeping))[-1]


def _scoring(card: Card, worth: Worth, *, served: bool) -> list[float]:
    """For each throw, the best that a free row gives."""
    columns = []
    for row in ROWS:
        if row not in card:
            points = _points(row, bool(card.get("generala")), served)
            columns.append(map({each: worth(row, each) for each in set(points)}.__getitem__, points))
    return list(map(max, zip(*columns, strict=True)))


@cache
def _points(row: str, has_generala: bool, served: bool) -> list[int]:
    card = {"generala": 50} if has_generala else {}
    return [offers(dice, card, served=served)[row] for dice in _tables().throws]


def _averaged(by_throw: list[float]) -> list[float]:
    worths = by_throw.copy()
    for outcomes in _tables().with_one_more:
        worths.append(sum(outcomes(worths)) / 6)
    return worths


def _best(scoring: list[float], keeping: list[float]) -> list[float]:
    return [max(now, *keeps(keeping)) for now, keeps in zip(scoring, _tables().keeps, strict=True)]
