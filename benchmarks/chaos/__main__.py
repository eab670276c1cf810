"""Strike a local cluster with seeded faults while people play, then check that nothing was lost.

The seed fixes the order of the faults, their victims and the players' choices, but not the timing.
"""

import argparse
import json
import logging
import os
import random
import re
import shutil
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from benchmarks.chaos import failover, sandbox
from benchmarks.chaos.faults.deck import chosen, dealt, every_fault
from benchmarks.chaos.run import Run, cluster_in
from stakehall.local import LocalError, find_nats_server
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.service.copies.keeper import REPLACING
from stakehall.service.logs import configure_logs
from stakehall_cli.hosting import SERVICES, run_until_stopped

_WAITS = ("move", "start", "time-out")
_PROBLEMS_SHOWN = 20


def _flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="every fault strikes once, however few")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--together", action="store_true", help="strike all services at once, to save time")
    parser.add_argument(
        "--only", action="append", default=[], metavar="TEXT", help="only faults with this in their name"
    )
    parser.add_argument(
        "--failover", type=int, metavar="N", help="instead, time N losses of a node in each way"
    )
    parser.add_argument("--hasty", action="store_true", help="run a build that acknowledges before storing")
    return parser.parse_args()


def _report(run: Run) -> None:
    """For each kind of fault, the worst of its strikes."""
    print(f"\n{'Seconds, at worst':32} times  work moved", *(f"{kind:>9}" for kind in _WAITS))
    for fault in sorted({strike.fault for strike in run.strikes}):
        strikes = [strike for strike in run.strikes if strike.fault == fault]
        waits = [run.witness.longest_waits(strike.began, strike.ended) for strike in strikes]
        moved = max((strike.moved_s for strike in strikes if strike.moved_s), default=None)
        longest = (f"{max(each.get(kind, 0) for each in waits):9.1f}" for kind in _WAITS)
        print(f"{fault:32} {len(strikes):5} {f'{moved:.2f}' if moved else '-':>11}", *longest)
    witness = run.witness
    print(
        f"\n{len(witness.acks):,} moves acknowledged, in {witness.games.total():,} matches of "
        f"{len(witness.games)} games and {witness.hands:,} cash hands, through {len(run.strikes)} faults."
    )
    logs = "".join(member.log for member in run.cluster.of("table"))
    replaced = {line["stream"] for line in map(json.loads, re.findall(rf"{{.*{REPLACING}.*}}", logs))}
    print(f"{len(replaced)} streams had a damaged copy replaced.")
    seen = ", ".join(f"{len(times):,} {activity}" for activity, times in witness.activities.items())
    print(f"Meanwhile: {seen}. Load average {os.getloadavg()[1]:.1f}.")


def main() -> None:
    flags = _flags()
    try:
        deck = chosen(every_fault(SERVICES, together=flags.together), flags.only)
        find_nats_server()  # it may have to be fetched, and a sandbox has no way out
    except LocalError as error:
        sys.exit(str(error))
    if hindrance := sandbox.enter():
        skipped = ", ".join(fault.name for fault in deck if fault.needs_sandbox)
        print(f"No namespaces can be made here ({hindrance}). Skipped: {skipped or 'nothing'}.")
        if not (deck := [fault for fault in deck if not fault.needs_sandbox]):
            sys.exit("No fault is left to strike.")
    folder = Path(tempfile.mkdtemp(prefix="stakehall-chaos-"))
    print(f"Seed {flags.seed}; logs and stores are in {folder}", flush=True)
    configure_logs("error")
    logging.getLogger("stakehall.client").setLevel(logging.ERROR)  # a player who is cut off misses shuffles
    problems = ["the run was interrupted"]

    async def judge() -> None:
        try:
            if flags.failover:
                problems[:] = await failover.measure(run, flags.failover, flags.only)
            else:
                problems[:] = await run.problems(
                    dealt(deck, flags.seconds, random.Random(f"deck {flags.seed}"))
                )
        except (LocalError, Unavailable, Damaged) as error:
            problems[:] = [str(error), *run.witness.problems]

    with (
        nullcontext() if hindrance else sandbox.Sandbox(folder) as box,
        cluster_in(folder, box, hasty=flags.hasty) as cluster,
    ):
        run = Run(cluster, box, flags.seed)
        run_until_stopped(judge())
    if not flags.failover:
        _report(run)
    if problems:
        print(*problems[:_PROBLEMS_SHOWN], sep="\n")
        sys.exit(f"FAILED with {len(problems)} problems. Seed {flags.seed}; {folder} is kept.")
    shutil.rmtree(folder)
    if not flags.failover:
        print("Passed: every acknowledged move is stored once, the wallets agree and the audit is clean.")


if __name__ == "__main__":
    main()
