"""A hand's expected share of one pot, with a k-way tie counting 1/k."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, compress
from math import lcm
from operator import eq, itemgetter
from random import Random

from stakehall.holdem.cards import BOARD_SIZE
from stakehall.holdem.strength import CODES, code_of, strength_of_code, strengths_with

_WHOLE_POT = lcm(*range(1, 10))
"""Any tie divides it, so shares add up exactly."""


def run_out_percents(holes: Sequence[Sequence[str]], board: Sequence[str], samples: int) -> list[int]:
    """For hands that are face up: exact from the flop on, and sampled before it.

    The sample is seeded by the face-up cards alone, so it replays and can tell nothing of the deck.
    """
    face_up = [*chain(*holes), *board]
    unseen = _unseen(face_up)
    endings: Iterable[Sequence[int]]
    if board:
        endings = combinations(unseen, BOARD_SIZE - len(board))
    else:
        pile = next(_draws(unseen, len(unseen), 1, Random("".join(face_up))))
        endings = zip(*(take(pile) for take in _places(len(pile), samples)), strict=True)
    codes = list(map(sum, endings))
    # A hand at a time over every ending, so that the loops run inside map and Counter.
    hands = [code_of([*hole, *board]) for hole in holes]
    columns = list(strengths_with(hands, codes))
    best = list(map(max, *columns))
    shares = [0] * len(hands)
    for wins, times in Counter(zip(*(map(eq, column, best) for column in columns), strict=True)).items():
        for index in compress(range(len(hands)), wins):
            shares[index] += times * _WHOLE_POT // sum(wins)
    total = sum(shares)
    return [(200 * share + total) // (2 * total) for share in shares]


def share_against_random(
    hole: Sequence[str], board: Sequence[str], rivals: int, samples: int, random: Random
) -> float:
    """From 0 to 1, against rivals who may hold any cards."""
    own, known, to_come = code_of(hole), code_of(board), BOARD_SIZE - len(board)
    size, share = to_come + 2 * rivals, 0.0
    for cards in _draws(_unseen([*hole, *board]), size, samples, random):
        common = known + sum(cards[:to_come])
        mine = strength_of_code(common + own)
        theirs = [strength_of_code(common + cards[at] + cards[at + 1]) for at in range(to_come, size, 2)]
        if mine >= max(theirs):
            share += 1 / (1 + theirs.count(mine))
    return share / samples


def _unseen(seen: Sequence[str]) -> list[int]:
    return [code for card, code in CODES.items() if card not in seen]


@lru_cache(maxsize=32)
def _places(pile_size: int, samples: int) -> list[Callable[[list[int]], tuple[int, ...]]]:
    """Where each of a board's cards lies in a pile, for every sample. One shuffle then deals them all."""
    boards = _draws(list(range(pile_size)), BOARD_SIZE, samples, Random(pile_size))
    return [itemgetter(*places) for places in zip(*boards, strict=True)]


def _draws(pool: list[int], size: int, count: int, random: Random) -> Iterator[list[int]]:
    """Shuffles the front of `pool` again and again."""
    # Of Random's methods, only `random` is promised to give the same numbers in every version of Python.
    fraction = random.random
    spans = [(place, len(pool) - place) for place in range(size)]
    for _ in range(count):
        for place, span in spans:
            other = place + int(fraction() * span)
            pool[place], pool[other] = pool[other], pool[place]
        yield pool[:size]
