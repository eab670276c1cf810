"""Plays each bot level against the one below it, until the difference is beyond the error bars.

    python -m benchmarks.bot_levels [--seed 0] [--most 20000] [GAME ...]

A score counts a win as 1 and a draw as a half. Its interval is a 95% confidence sequence, which stays valid
however often it is looked at, so stopping as soon as it clears 50% is sound. Scores depend on the seed alone,
and times are processor time. Exits 1 unless every level is shown to be the stronger.
"""

import argparse
import math
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from stakehall.engine import Catalog, Choice, Match, Module, Sight
from stakehall.engine.bot import Level
from stakehall.engine.selfplay import play_out

ODDS = 40
"""Each end of an interval is wrong in at most one run of so many."""
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)


def refutes(scores: Counter[float], mean: float) -> bool:
    """Whether the scores, each from 0 to 1, show that their true mean is above this one.

    A gambler stakes a fixed share of their chips on each score being above `mean`. If it is not in the long
    run, the chance that they ever have ODDS times their chips is at most 1 / ODDS (Ville's inequality).
    """
    growths = (
        sum(times * math.log1p(stake * (score / mean - 1)) for score, times in scores.items())
        for stake in _STAKES
    )
    return sum(math.exp(min(growth, 100)) for growth in growths) / len(_STAKES) >= ODDS


def interval(scores: Counter[float]) -> tuple[float, float]:
    def least(scores: Counter[float]) -> float:
        return max((step / 1000 for step in range(1, 1000) if refutes(scores, step / 1000)), default=0)

    return least(scores), 1 - least(_mirrored(scores))


def _mirrored(scores: Counter[float]) -> Counter[float]:
    return Counter({1 - score: times for score, times in scores.items()})


@dataclass
class Pairing:
    module: Module
    stronger: Level
    weaker: Level
    seed: int
    scores: Counter[float] = field(default_factory=Counter)
    """The stronger level's, by trial."""
    matches: int = 0
    moves: int = 0
    thinking_ms: float = 0
    longest_ms: float = 0

    @property
    def is_won(self) -> bool:
        return refutes(self.scores, 0.5)

    @property
    def is_clear(self) -> bool:
        return self.is_won or refutes(_mirrored(self.scores), 0.5)

    def play_a_trial(self) -> None:
        """One match from a random seat. In a game of chance, one from each, with the same cards or dice."""
        random = Random(f"{self.seed} {self.module.id} {self.stronger} {self.scores.total()}")
        deal, whims = random.randbytes(32), random.random()
        seats = (0, 1) if self.module.game.has_chance else (random.randrange(2),)
        self.scores[sum(self._score(seat, deal, Random(whims)) for seat in seats) / len(seats)] += 1

    def _score(self, seat: int, deal: bytes, random: Random) -> float:
        match, rival = Match.start(self.module.id, seed=deal), self.module.brains[self.weaker]
        play_out(match, [rival, self._choose] if seat else [self._choose, rival], random)
        assert match.result
        self.matches += 1
        return float(seat in match.result.winners) if len(match.result.winners) == 1 else 0.5

    def _choose(self, sight: Sight) -> str | Choice | None:
        began = time.process_time()
        answer = self.module.brains[self.stronger](sight)
        spent_ms = 1000 * (time.process_time() - began)
        self.moves += 1
        self.thinking_ms += spent_ms
        self.longest_ms = max(self.longest_ms, spent_ms)
        return answer

    def __str__(self) -> str:
        mean = sum(score * times for score, times in self.scores.items()) / self.scores.total()
        least, most = interval(self.scores)
        return (
            f"{self.module.id:<15}{self.stronger:>6} v {self.weaker:<7}{self.matches:>7}{mean:>8.1%}"
            f"{least:>8.1%} to{most:>7.1%}{self.thinking_ms / self.moves:>9.1f}{self.longest_ms:>10.0f}"
            f"  {'stronger' if self.is_won else 'NOT SHOWN'}"
        )


def main() -> int:
    modules = {module.id: module for module in Catalog.bundled() if len(module.brains) > 1}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help="all that offer levels, by default")
    parser.add_argument("--most", type=int, default=20_000, help="matches in one pairing")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.most < 1 or not set(options.games) <= set(modules):
        parser.error(f"allow at least one match, and name games from {', '.join(modules)}")

    print(f"{'game':<15}{'levels':^16}matches   score{'95% interval':>18}  mean ms  worst ms")
    is_all_won = True
    for game in options.games or modules:
        for weaker, stronger in pairwise(modules[game].brains):
            pairing = Pairing(modules[game], stronger, weaker, options.seed)
            while pairing.matches < options.most and not pairing.is_clear:
                pairing.play_a_trial()
            print(pairing, flush=True)
            is_all_won &= pairing.is_won
    return 0 if is_all_won else 1


if __name__ == "__main__":
    raise SystemExit(main())
