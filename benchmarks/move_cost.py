"""Times a move of each game as the table service makes it: the commit, then a snapshot for every viewer.

    python benchmarks/move_cost.py [--moves N] [GAME ...]

The moves are those of seeded bot play. Times are processor time, and the least of several rounds that take
the games in turn, so a busy machine changes their ratios little.
"""

import argparse
import gc
import time
from collections.abc import Iterator
from random import Random

from rich.console import Console
from rich.table import Table

from stakehall.engine import Catalog, Module
from stakehall.engine.selfplay import at_random, plays
from stakehall.messages.records.commits import Expired, Input, Moved, Opened
from stakehall.messages.snapshots import SPECTATOR
from stakehall.referee import MatchReferee

YARDSTICK = "four_in_a_row"
ROUNDS = 7
CATALOG = Catalog.bundled()

Script = tuple[Opened, list[tuple[Input, int]]]
"""A match's opening, and each later input with its time."""


def script(module: Module, seats: int, number: int) -> Script:
    random = Random(number)
    opened = Opened(
        match="0-bench",
        game=module.id,
        rules_version=module.game.latest_version,
        rules=module.config.rules.model_dump(mode="json"),
        players=tuple(f"player{seat}" for seat in range(seats)),
        stake=10,
        fee_bps=500,
        seed=random.randbytes(32).hex(),
        batch=1,
    )
    referee, inputs = MatchReferee(CATALOG, opened), list[tuple[Input, int]]()
    referee.step(opened, 0)
    assert referee.match
    for play in plays(referee.match, [module.brain or at_random] * seats, random):
        if play:
            inputs.append(
                (Moved(player=opened.players[play.seat], id=f"m{len(inputs)}", move=play.move), play.at)
            )
        else:
            inputs.append((Expired(), referee.due or 0))
        referee.step(*inputs[-1])
    return opened, inputs


def scripts(module: Module, seats: int, moves: int) -> Iterator[Script]:
    number = 0
    while moves > 0:
        yield (made := script(module, seats, number))
        moves, number = moves - len(made[1]), number + 1


def show_all(referee: MatchReferee) -> None:
    for viewer in (SPECTATOR, *referee.viewers):
        referee.shown(viewer)


def cost_us(matches: list[Script]) -> float:
    """The mean for a commit. A pause that runs out, and may deal a hand, counts as one too."""
    spent_s = 0.0
    for opened, inputs in matches:
        referee = MatchReferee(CATALOG, opened)
        referee.step(opened, 0)
        show_all(referee)
        began = time.process_time()
        for given, at in inputs:
            referee.step(given, at)
            show_all(referee)
        spent_s += time.process_time() - began
    return 1e6 * spent_s / sum(len(inputs) for _, inputs in matches)


def main() -> None:
    most_seats = {each.id: max(each.config.rules.seat_counts) for each in CATALOG if not each.is_room}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="all by default")
    parser.add_argument("--moves", type=int, default=200, help="the least to time, for each table size")
    arguments = parser.parse_args()
    if arguments.moves < 1 or not set(arguments.games) <= set(most_seats):
        parser.error(f"give at least one move, and games from {', '.join(most_seats)}")

    games = dict.fromkeys([YARDSTICK, *(arguments.games or most_seats)])
    work = {
        (game, seats): list(scripts(CATALOG.module(game), seats, arguments.moves))
        for game in games
        for seats in {2, most_seats[game]}
    }
    gc.freeze()  # as a service does
    rounds = [{key: cost_us(matches) for key, matches in work.items()} for _ in range(ROUNDS)]
    costs = {key: min(costs[key] for costs in rounds) for key in work}

    def cells(game: str, seats: int) -> tuple[str, str]:
        return f"{costs[game, seats]:.0f}", f"{costs[game, seats] / costs[YARDSTICK, 2]:.1f}"

    table = Table("game", "µs at 2", "ratio", "most seats", "µs", "ratio", box=None)
    for game in games:
        most = most_seats[game]
        table.add_row(game, *cells(game, 2), *((str(most), *cells(game, most)) if most > 2 else ()))
    Console().print(table)


if __name__ == "__main__":
    main()
