"""`make simulate`: runs seeds on every core of the machine, and stops at the first that fails."""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.planted import PLANTED
from tests.simulation.worker import attempt, prepare


def main():
    parser = argparse.ArgumentParser(prog="make simulate", description=__doc__)
    parser.add_argument("--seed", type=int, help="the first seed (default: 0)")
    parser.add_argument("--runs", type=int, help="how many seeds (default: 200, or 1 with --seed)")
    parser.add_argument("--plant", choices=PLANTED, help="a fault to plant, to see it caught")
    flags = parser.parse_args()
    runs = flags.runs if flags.runs is not None else 200 if flags.seed is None else 1
    if runs < 1:
        parser.error("--runs must be 1 or more")
    seeds, happened, began = range(flags.seed or 0, (flags.seed or 0) + runs), Counter(), time.monotonic()
    with ProcessPoolExecutor(initializer=prepare) as pool:
        for seed, outcome in zip(seeds, pool.map(partial(attempt, flags.plant), seeds), strict=True):
            if isinstance(outcome, str):
                pool.shutdown(cancel_futures=True)
                again = f"--seed {seed}" + (f" --plant {flags.plant}" if flags.plant else "")
                sys.exit(f'{outcome}Seed {seed} failed. To see it again: make simulate ARGS="{again}"')
            happened += outcome.happened
    print(", ".join(f"{what} {count}" for what, count in sorted(happened.items())))
    last = f"Seed {seeds[0]}, trace {outcome.trace}," if runs == 1 else f"Seeds {seeds[0]} to {seeds[-1]}"
    print(f"{last} passed in {time.monotonic() - began:.1f} s.")


if __name__ == "__main__":
    main()
