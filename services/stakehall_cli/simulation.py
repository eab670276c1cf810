"""Many matches of one game between bots, and what they add up to."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from stakehall.engine import Choice, Json, Match, Module, Result, Sight
from stakehall.engine.bot import Brain
from stakehall.engine.random import SEED_BYTES
from stakehall.engine.selfplay import at_random, play_out


class Simulation:
    def __init__(self, module: Module, brains: Sequence[Brain], seed: int) -> None:
        self.results: list[Result] = []
        self._module = module
        self._brains = brains
        self._seed = seed
        self._moves: list[int] = []
        self._spent_s = 0.0
        self._thinking_s = 0.0

    def play_one(self) -> None:
        """Each match depends on the seed and its own number alone."""
        random, began = Random(f"{self._seed} {len(self.results)}"), time.perf_counter()
        try:
            match = Match(
                self._module, self._module.config.rules, len(self._brains), random.randbytes(SEED_BYTES)
            )
            play_out(match, [partial(self._timed, brain) for brain in self._brains], random)
        finally:
            self._spent_s += time.perf_counter() - began
        assert match.result
        self._moves.append(match.moves)
        self.results.append(match.result)

    def report(self) -> Json:
        results, moves = self.results, self._moves
        return {
            "game": self._module.id,
            "seed": self._seed,
            "matches": len(results),
            "moves": {
                "min": min(moves),
                "median": statistics.median(moves),
                "mean": round(statistics.mean(moves), 1),
                "max": max(moves),
                "total": sum(moves),
            },
            "seats": [self._seat_report(seat) for seat in range(len(self._brains))],
            "draws": sum(not result.winners and not result.called_off for result in results),
            "called_off": sum(result.called_off for result in results),
            "reasons": dict(Counter(result.reason for result in results).most_common()),
            "moves_per_second": round(sum(moves) / self._spent_s),
            "moves_per_second_without_thinking": round(sum(moves) / (self._spent_s - self._thinking_s)),
        }

    def _seat_report(self, seat: int) -> Json:
        decided = [result.winners for result in self.results if result.winners]
        wins = sum(seat in winners for winners in decided)
        player = "random" if self._brains[seat] is at_random else "bot"
        return {"seat": seat, "player": player, "wins": wins, "losses": len(decided) - wins}

    def _timed(self, brain: Brain, sight: Sight) -> str | Choice | None:
        began = time.perf_counter()
        try:
            return brain(sight)
        finally:
            self._thinking_s += time.perf_counter() - began
