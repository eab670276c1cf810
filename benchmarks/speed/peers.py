"""Four in a Row beside boardgame.io and Colyseus, in turns, under one outside driver.

The folder holds that driver's run.mjs and its installed packages.
"""

import asyncio
import json
import statistics
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from stakehall.bench.hall import environment

OURS = "stakehall"
PEERS = ("boardgame-memory", "boardgame-flatfile", "colyseus")
FIGURES = ("moves_per_s", "p50_ms", "p99_ms", "server_cpu_us_per_move", "server_rss_mb")


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where run.mjs is")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each")
    parser.add_argument("--seconds", type=float, default=20, help="of each run; too few, and no match ends")
    parser.add_argument("--few", type=int, default=50, help="matches, for every server")
    parser.add_argument("--many", type=int, default=500, help="matches, for Stakehall alone")
    parser.add_argument("--peers", nargs="*", default=PEERS, help="as run.mjs names them")


async def run(options: Namespace) -> None:
    few, many = (OURS, options.few), (OURS, options.many)
    entries = [few, *((peer, options.few) for peer in options.peers), many]
    runs = defaultdict(list)
    for number in range(1, options.rounds + 1):
        for entry in entries:
            runs[entry].append(await _drive(options.folder, *entry, options.seconds))
            print(f"round {number}: {json.dumps(runs[entry][-1])}", file=sys.stderr)
    print(f"{'Medians':<20}{'Matches':>8}  Moves/s   p50 ms   p99 ms  us/move       MB  Range of moves/s")
    rates = {entry: [each["moves_per_s"] for each in runs[entry]] for entry in entries}
    for entry in entries:
        medians = "".join(
            f"{statistics.median(each[name] for each in runs[entry]):9,.1f}" for name in FIGURES
        )
        print(f"{entry[0]:<20}{entry[1]:8}{medians}  {min(rates[entry]):,} to {max(rates[entry]):,}")
    rate = {entry: statistics.median(each) for entry, each in rates.items()}
    for peer in options.peers:
        print(f"Stakehall is {rate[few] / rate[peer, options.few]:.2f} times {peer}")
    print(f"At {options.many} matches it keeps {rate[many] / rate[few]:.2f} of its rate at {options.few}")


async def _drive(folder: Path, server: str, matches: int, seconds: float) -> dict[str, float]:
    program = Path(sys.executable).with_name("stakehall")
    flags = {"peer": server, "matches": matches, "seconds": seconds, "stakehall": program}
    process = await asyncio.create_subprocess_exec(
        *("node", "run.mjs", *(f"--{flag}={value}" for flag, value in flags.items())),
        cwd=folder,
        env=environment(),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        printed, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()
    if process.returncode or not (figures := json.loads(printed.splitlines()[-1]))["moves_per_s"]:
        raise SystemExit(f"{server} failed at {matches} matches, or made no move")
    return figures
