"""Measures the poker bots: the habits of each style, and whether the TAG wins.

    python benchmarks/poker_bots.py [--hands 20000] [--seed 0]

Every hand starts at 100 big blinds a seat, and bots play from their own seat's view. Habits are counted at
six seats, filled afresh each hand in the styles' shares. The exit status is 1 if a target is missed.
"""

import argparse
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rich.console import Console
from rich.progress import track

from stakehall.holdem import DECK, Hand, HandView, Lineup, Positions
from stakehall.holdem.brain import Persona, decide, persona_of
from stakehall.holdem.brain.styles import STYLES, TAG
from stakehall.holdem.view import view_hand

BLINDS = (5, 10)
STACK = 100 * BLINDS[1]
TURN_MS = 30_000
FIRST_IN_TARGETS = {"tag": 24, "rock": 18, "lag": 34, "station": 10}
"""In percent, each to be met within 3 points."""

Strategy = Callable[[HandView, int, Random], str]


@dataclass(frozen=True)
class Finding:
    label: str
    value: float
    margin: float
    """Half of a 95% confidence interval."""
    target: str
    met: bool

    def __str__(self) -> str:
        verdict = "ok" if self.met else "MISSED"
        return f"{self.label:<52}{self.value:8.1f} ± {self.margin:<6.1f}{self.target:<12}{verdict}"


def bot(persona: Persona) -> Strategy:
    return lambda view, seat, random: decide(view, seat, persona, random, TURN_MS).move


def always_call(view: HandView, seat: int, random: Random) -> str:
    return "call" if view.offer and view.offer.to_call else "check"


def at_random(view: HandView, seat: int, random: Random) -> str:
    """Any of the moves that `legal` lists: fold, check or call, the smallest raise and the largest."""
    raises = view.offer and view.offer.raises
    totals = sorted({raises.least, raises.all_in}) if raises else []
    return random.choice(["fold", always_call(view, seat, random), *(f"raise {total}" for total in totals)])


def deal(number: int, size: int, random: Random) -> tuple[Lineup, Hand]:
    seats = tuple(range(size))
    lineup = Lineup(number, seats, (STACK,) * size, Positions.first(number % size, seats), BLINDS)
    return lineup, lineup.deal(random.sample(DECK, len(DECK)))


def turns(
    lineup: Lineup, hand: Hand, strategies: Sequence[Strategy], random: Random
) -> Iterator[tuple[int, str]]:
    """Plays the hand on, and yields each seat and its move once that is made."""
    while (seat := hand.to_act) is not None:
        move = strategies[seat](view_hand(hand, lineup, seat), seat, random)
        hand.play(move)
        yield seat, move


def count_habits(hands: int, size: int, random: Random) -> dict[tuple[str, str], Counter[str]]:
    """What each style did before the flop when `first_in`, and when facing a `lone_open`."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for number in _numbers(hands, "habits"):
        personas = [persona_of(f"bot-{random.getrandbits(32):08x}") for _ in range(size)]
        lineup, hand = deal(number, size, random)
        situation = "first_in"
        for seat, move in turns(lineup, hand, [bot(persona) for persona in personas], random):
            verb = move.split()[0]
            counts[personas[seat].style.name, situation][verb] += 1
            if (situation, verb) == ("first_in", "raise"):
                situation = "lone_open"
            elif verb != "fold":
                break
    return counts


def habits(hands: int, random: Random) -> Iterator[Finding]:
    counts = count_habits(hands, 6, random)
    for style in STYLES:
        rate, margin = _percent(counts[style.name, "first_in"], "raise")
        target = FIRST_IN_TARGETS[style.name]
        label = f"{style.name} raises first in, %"
        yield Finding(label, rate, margin, f"{target} ± 3", abs(rate - target) <= 3)
    station, station_margin = _percent(counts["station", "lone_open"], "call")
    tag, tag_margin = _percent(counts["tag", "lone_open"], "call")
    ratio = station / tag
    margin = ratio * ((station_margin / station) ** 2 + (tag_margin / tag) ** 2) ** 0.5
    label = f"station / tag calls of a lone open ({station:.1f}% / {tag:.1f}%)"
    yield Finding(label, ratio, margin, "2.5 to 3.5", 2.5 <= ratio <= 3.5)


def winnings(rival: Strategy, size: int, hands: int, random: Random) -> Finding:
    """One TAG at a table of rivals, in big blinds per 100 hands."""
    strategies = [bot(Persona(TAG)), *[rival] * (size - 1)]
    label = f"tag against {size - 1} × {rival.__name__}, bb/100"
    results = []
    for number in _numbers(hands, label):
        lineup, hand = deal(number, size, random)
        for _ in turns(lineup, hand, strategies, random):
            pass
        results.append(100 * (hand.stack(0) - STACK) / BLINDS[1])
    mean, margin = statistics.fmean(results), 1.96 * statistics.stdev(results) / hands**0.5
    return Finding(label, mean, margin, "above 0", mean > margin)


def _percent(verbs: Counter[str], verb: str) -> tuple[float, float]:
    share = verbs[verb] / verbs.total()
    return 100 * share, 196 * (share * (1 - share) / verbs.total()) ** 0.5


def _numbers(hands: int, label: str) -> Iterator[int]:
    console = Console(stderr=True)
    yield from track(range(hands), label, console=console, transient=True, disable=not console.is_terminal)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=20_000, help="for each measurement, 1000 or more")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.hands < 1000:
        parser.error("--hands: fewer than 1000 says nothing")
    random = Random(options.seed)
    findings = list(habits(options.hands, random))
    findings += [
        winnings(rival, size, options.hands, random) for rival in (always_call, at_random) for size in (2, 6)
    ]
    print(f"{options.hands} hands each, seed {options.seed}, with 95% confidence intervals")
    print(*findings, sep="\n")
    return 0 if all(finding.met for finding in findings) else 1


if __name__ == "__main__":
    raise SystemExit(main())
