"""Four in a Row beside boardgame.io and Colyseus, in turns, under one outside driver.

The folder holds that driver's run.mjs and its installed packages. Each round runs every server at each
size, and starts with another server than the round before.
"""

import asyncio
import json
import statistics
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stakehall.bench.hall import environment

OURS = "stakehall"
PEERS = ("boardgame-memory", "colyseus")
FIGURES = ("moves_per_s", "p50_ms", "p99_ms", "server_cpu_us_per_move", "server_rss_mb")


def _absolute(path: str) -> Path:
    return Path(path).absolute()


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where run.mjs is")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each")
    parser.add_argument("--seconds", type=float, default=20, help="of each run; too few, and no match ends")
    parser.add_argument("--matches", type=int, nargs="+", default=[50, 500], help="at once")
    parser.add_argument("--peers", nargs="*", default=PEERS, help="as run.mjs names them")
    parser.add_argument(
        "--other",
        type=_absolute,
        nargs="*",
        default=[],
        help="other `stakehall` programs, such as an older release",
    )


async def run(options: Namespace) -> None:
    servers = [OURS, *map(str, options.other), *options.peers]
    runs = {(server, matches): [] for matches in options.matches for server in servers}
    for number in range(options.rounds):
        first = number % len(servers)
        for matches in options.matches:
            for server in servers[first:] + servers[:first]:
                runs[server, matches].append(figures := await _drive(options, server, matches))
                print(f"round {number + 1}: {json.dumps(figures)}", file=sys.stderr)
    width = max(20, *map(len, servers))
    print(f"Medians of {options.rounds}".ljust(width), end="")
    print(" Matches  Moves/s   p50 ms   p99 ms  us/move       MB  Range of moves/s")
    rate = {}
    for (server, matches), results in runs.items():
        medians = [statistics.median(each[name] for each in results) for name in FIGURES]
        rate[server, matches], rates = medians[0], [each["moves_per_s"] for each in results]
        cells = "".join(f"{median:9,.1f}" for median in medians)
        print(f"{server:<{width}}{matches:8}{cells}  {min(rates):,} to {max(rates):,}")
    for matches in options.matches:
        for peer in servers[1:]:
            ratio = rate[OURS, matches] / rate[peer, matches]
            print(f"At {matches} matches, Stakehall is {ratio:.2f} times {peer}")


async def _drive(options: Namespace, server: str, matches: int) -> dict[str, float]:
    program = Path(sys.executable).with_name(OURS) if server == OURS else Path(server)
    flags = {
        "peer": server if server in options.peers else OURS,
        "matches": matches,
        "seconds": options.seconds,
        "stakehall": program,
    }
    process = await asyncio.create_subprocess_exec(
        *("node", "run.mjs", *(f"--{flag}={value}" for flag, value in flags.items())),
        cwd=options.folder,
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
