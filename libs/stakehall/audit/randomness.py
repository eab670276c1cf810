"""Statistics on the shuffle and the dice that matches use, each from a fresh seed as in a match."""

import math
import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from stakehall.engine.random import SEED_BYTES, RandomStream
from stakehall.holdem.cards import DECK

FAILS_BELOW_P = 1e-6
"""A fair generator fails one of the four tests about once in 250,000 runs."""
FEWEST_TO_JUDGE = 1000
"""With fewer shuffles the statistics' far tails are not yet those of their distributions."""

_TRACKED_CARD = DECK[-1]
_DICE_PER_SEED = 5
_AT_A_TIME = 1000


@dataclass(frozen=True)
class Test:
    name: str
    statistic: float
    p: float
    """The chance of a result at least this far out, from a fair generator."""
    passed: bool | None
    """None if there were too few shuffles to judge."""


@dataclass(frozen=True)
class Trial:
    shuffles: int
    valid_decks: int
    shuffles_per_second: int
    mean_positions: dict[str, float]
    """From 1, the top of the deck. Each should be near 26.5."""
    tests: list[Test]
    passed: bool


def run_trial(
    count: int,
    stream: type[RandomStream] = RandomStream,
    new_seed: Callable[[int], bytes] = secrets.token_bytes,
) -> Trial:
    places = [Counter[str]() for _ in DECK]
    faces, valid, spent_s, whole = Counter[int](), 0, 0.0, sorted(DECK)
    for done in range(0, count, _AT_A_TIME):
        size, began = min(_AT_A_TIME, count - done), time.process_time()
        decks = [stream(new_seed(SEED_BYTES), "deal").shuffled(DECK) for _ in range(size)]
        spent_s += time.process_time() - began
        valid += sum(sorted(deck) == whole for deck in decks)
        for place, cards in zip(places, zip(*decks, strict=False), strict=False):
            place.update(cards)
        for _ in range(size):
            faces.update(stream(new_seed(SEED_BYTES), "deal").dice(_DICE_PER_SEED))
    means = {card: sum(n * place[card] for n, place in enumerate(places, 1)) / count for card in DECK}
    measures = {
        "first_card": _chi_square([places[0][card] for card in DECK], count),
        "card_position": _chi_square([place[_TRACKED_CARD] for place in places], count),
        "mean_positions": _furthest_mean(means.values(), count),
        "dice": _chi_square([faces[face] for face in range(1, 7)], faces.total()),
    }
    tests = [
        Test(name, statistic, p, p >= FAILS_BELOW_P if count >= FEWEST_TO_JUDGE else None)
        for name, (statistic, p) in measures.items()
    ]
    passed = valid == count and all(test.passed is not False for test in tests)
    return Trial(count, valid, round(count / max(spent_s, 1e-6)), means, tests, passed)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """Exact for an odd number of degrees of freedom, which is what 52 cards and 6 faces have."""
    tail = math.erfc(math.sqrt(statistic / 2))
    term = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2)
    for odd in range(3, freedom + 1, 2):
        tail += term
        term *= statistic / odd
    return min(1.0, tail)


def _chi_square(counts: Sequence[int], total: int) -> tuple[float, float]:
    expected = total / len(counts)
    statistic = sum((seen - expected) ** 2 for seen in counts) / expected
    return statistic, chi_square_tail(statistic, len(counts) - 1)


def _furthest_mean(means: Collection[float], count: int) -> tuple[float, float]:
    """In standard errors, with its chance multiplied by the number of cards that had a try."""
    size = len(means)
    z = max(abs(mean - (size + 1) / 2) for mean in means) / math.sqrt((size**2 - 1) / 12 / count)
    return z, min(1.0, size * math.erfc(z / math.sqrt(2)))
