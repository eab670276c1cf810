"""Plays the bot of each two-seat board game against random play and against itself, and times its moves.

    python benchmarks/board_bots.py [--matches N] [GAME ...]

Times are processor time, so a busy machine changes them little. Exits 1 if a bot misses either target.
"""

import argparse
import statistics
import time
from dataclasses import dataclass, field
from random import Random

from rich.console import Console
from rich.table import Table

from stakehall.engine import Catalog, Choice, Match, Sight
from stakehall.engine.bot import Brain
from stakehall.engine.selfplay import at_random, play_out

GAMES = ("tictactoe", "four_in_a_row", "gomoku", "reversi", "checkers", "chess", "dots_and_boxes")
LEAST_SHARE_WON = 0.9
MOST_THINKING_MS = 200


@dataclass
class Trial:
    brain: Brain
    won: int = 0
    drawn: int = 0
    lost: int = 0
    times_ms: list[float] = field(default_factory=list)

    def choose(self, sight: Sight) -> str | Choice | None:
        began = time.process_time()
        answer = self.brain(sight)
        self.times_ms.append((time.process_time() - began) * 1000)
        return answer

    @property
    def on_target(self) -> bool:
        strong = self.won > 0 and self.won >= LEAST_SHARE_WON * (self.won + self.lost)
        return strong and max(self.times_ms) <= MOST_THINKING_MS


def winners_of(game: str, brains: list[Brain], number: int) -> tuple[int, ...]:
    random = Random(number)
    match = Match.start(game, seed=random.randbytes(32))
    play_out(match, brains, random)
    assert match.result
    return match.result.winners


def measure(game: str, matches: int) -> Trial:
    brain = Catalog.bundled().module(game).brain
    assert brain
    trial = Trial(brain)
    for number in range(matches):
        seat = number % 2
        winners = winners_of(game, [at_random, trial.choose] if seat else [trial.choose, at_random], number)
        trial.won += winners == (seat,)
        trial.lost += winners == (1 - seat,)
        trial.drawn += not winners
    # An even contest reaches the crowded positions that take longest to think about.
    for number in range(max(1, matches // 10)):
        winners_of(game, [trial.choose, trial.choose], number)
    return trial


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}; all by default")
    parser.add_argument("--matches", type=int, default=50, help="against random play, for each game")
    arguments = parser.parse_args()
    if arguments.matches < 1 or not set(arguments.games) <= set(GAMES):
        parser.error(f"give at least one match, and games from {', '.join(GAMES)}")

    table = Table("game", "won", "drawn", "lost", "moves", "median ms", "worst ms", "on target", box=None)
    trials = {game: measure(game, arguments.matches) for game in arguments.games or GAMES}
    for game, trial in trials.items():
        counts = map(str, (trial.won, trial.drawn, trial.lost, len(trial.times_ms)))
        times = (f"{summary(trial.times_ms):.1f}" for summary in (statistics.median, max))
        table.add_row(game, *counts, *times, "yes" if trial.on_target else "no")
    Console().print(table)
    return 0 if all(trial.on_target for trial in trials.values()) else 1


if __name__ == "__main__":
    raise SystemExit(main())
