"""A long run of every game that samples the hall's memory, and ends in an audit. Linux only."""

import asyncio
import statistics
from argparse import ArgumentParser, Namespace

from stakehall.bench.hall import COMMAND, environment, own_hall
from stakehall.bench.load import EVERY_GAME, Load, LoadPlan
from stakehall.bench.measure import measure
from stakehall.bench.usage import HALL, NATS


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--minutes", type=float, default=30, help="of play")
    parser.add_argument("--samples", type=int, default=30, help="the first third are the warm-up")
    parser.add_argument("--matches", type=int, default=230, help="at once")
    parser.add_argument("--rate", type=float, help="moves a second, instead of a closed loop")
    parser.add_argument("--game", nargs="+", default=[EVERY_GAME], help="to play")


async def run(options: Namespace) -> int:
    samples = max(3, options.samples)
    step_s, memory_mb, moves, ended = 60 * options.minutes / samples, [], 0, 0
    async with own_hall() as hall:
        load = Load(hall.url, hall.admin_token, LoadPlan(tuple(options.game), options.matches, options.rate))
        async with load.running():
            print(" Minute  Moves/s   p99 ms  Python MB  NATS MB")
            for number in range(1, samples + 1):
                report = await measure(load, step_s, hall.pid)
                memory_mb.append(report.processes[HALL].memory_mb)
                moves, ended = moves + report.moves, ended + report.matches_ended
                minute, p99_ms = number * step_s / 60, report.latency_ms.get("p99", 0)
                memory = f"{memory_mb[-1]:11}{report.processes[NATS].memory_mb:9}"
                print(f"{minute:7.1f}{report.moves_per_s:9,.0f}{p99_ms:9.1f}{memory}", flush=True)
        warm = memory_mb[samples // 3 :]
        slope = statistics.linear_regression(range(len(warm)), warm).slope * 60 / step_s
        print(f"{moves:,} moves, and {ended:,} matches ended")
        print(
            f"After warm-up Python held {min(warm)} to {max(warm)} MB: {slope:+.2f} MB a minute\n", flush=True
        )
        audit = await asyncio.create_subprocess_exec(
            *COMMAND, "audit", f"--data={hall.data}", env=environment()
        )
        return await audit.wait()
