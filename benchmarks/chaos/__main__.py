"""Strike a local cluster with seeded faults while people play, then check that nothing was lost.

The seed fixes the order of the faults, their victims and the players' choices, but not the timing.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.chaos.run import Run, cluster_in
from stakehall.local import LocalError
from stakehall.service.logs import configure_logs
from stakehall_cli.hosting import run_until_stopped

_WAITS = ("move", "start", "time-out")
_PROBLEMS_SHOWN = 20


def _flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="every fault strikes once, however few")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--together", action="store_true", help="strike all services at once, to save time")
    parser.add_argument("--only", default="", metavar="TEXT", help="only faults with this in their name")
    parser.add_argument("--hasty", action="store_true", help="run a build that acknowledges before storing")
    return parser.parse_args()


def _report(run: Run) -> None:
    """For each kind of fault, the worst of its strikes."""
    print(f"\n{'Seconds, at worst':30} times  work moved", *(f"{kind:>9}" for kind in _WAITS))
    for fault in sorted({strike.fault for strike in run.strikes}):
        strikes = [strike for strike in run.strikes if strike.fault == fault]
        waits = [run.witness.longest_waits(strike.began, strike.ended) for strike in strikes]
        moved = max((strike.moved_s for strike in strikes if strike.moved_s), default=None)
        longest = (f"{max(each.get(kind, 0) for each in waits):9.1f}" for kind in _WAITS)
        print(f"{fault:30} {len(strikes):5} {f'{moved:.2f}' if moved else '-':>11}", *longest)
    witness = run.witness
    print(
        f"\n{len(witness.acks):,} moves acknowledged, in {witness.games.total():,} matches of "
        f"{len(witness.games)} games, {witness.tournaments} tournaments and {witness.hands:,} cash hands. "
        f"Load average {os.getloadavg()[1]:.1f}."
    )


def main() -> None:
    flags, folder = _flags(), Path(tempfile.mkdtemp(prefix="stakehall-chaos-"))
    print(f"Seed {flags.seed}; logs and stores are in {folder}", flush=True)
    configure_logs("error")
    problems = ["the run was interrupted"]

    async def judge() -> None:
        try:
            problems[:] = await run.problems(flags.seconds, together=flags.together, only=flags.only)
        except LocalError as error:
            problems[:] = [str(error)]

    with cluster_in(folder, hasty=flags.hasty) as cluster:
        run = Run(cluster, flags.seed)
        run_until_stopped(judge())
    _report(run)
    if problems:
        print(*problems[:_PROBLEMS_SHOWN], sep="\n")
        sys.exit(f"FAILED with {len(problems)} problems. Seed {flags.seed}; {folder} is kept.")
    shutil.rmtree(folder)
    print("Passed: every acknowledged move is stored once, the wallets agree and the audit is clean.")


if __name__ == "__main__":
    main()
