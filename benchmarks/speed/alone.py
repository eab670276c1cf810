"""One match alone against one bare synced JetStream append, in turns, on the same disk."""

import statistics
import time
from argparse import ArgumentParser, Namespace

from benchmarks.speed.store import bare_store
from stakehall.bench import measure
from stakehall.bench.hall import own_hall
from stakehall.bench.load import LoadPlan
from stakehall.store.streams import Stream

COMMIT = bytes(300)
"""About as long as a move of Four in a Row."""


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--rounds", type=int, default=20, help="turns of each; a few are too noisy")
    parser.add_argument("--seconds", type=float, default=1, help="of each turn")


async def run(options: Namespace) -> None:
    appends_ms, moves_ms = [], []
    async with bare_store() as (link, _, _), own_hall() as hall:
        stream = Stream(link, "BARE", "bare")
        await stream.ensure()
        for _ in range(options.rounds):
            appends_ms.append(await _median_append_ms(stream, options.seconds))
            report = await measure.run(
                hall, LoadPlan(matches=1), options.seconds, warm_up_s=options.seconds / 4
            )
            moves_ms.append(report.latency_ms["p50"])
    for name, each in (("A bare append", appends_ms), ("A move", moves_ms)):
        print(f"{name:<14}{statistics.median(each):7.3f} ms (rounds from {min(each):.3f} to {max(each):.3f})")
    print(f"A move takes {statistics.median(moves_ms) / statistics.median(appends_ms):.2f} appends")


async def _median_append_ms(stream: Stream, seconds: float) -> float:
    times_ms, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        await stream.append(stream.subjects, COMMIT)
        times_ms.append(1000 * (time.perf_counter() - began))
    return statistics.median(times_ms)
