"""Compares a hall after 10,000 matches with one after ten times as many: memory, start and old reads.

    python -m benchmarks.start_time [--matches N] [--filled SMALL LARGE]

The matches are those of benchmarks.filled_hall, with each service as a process of its own. Memory is
resident size: once play has stopped and settled, and again after a restart. A start is the median of five,
from launching `stakehall up`, nats-server included, until /readyz answers. A read is the median time to fetch
one of the first matches, of the last, or of the latest that are no longer remembered and so are found through
history. Each is read once, after a restart. Exits 1 if any figure has grown. Linux only.
"""

import argparse
import asyncio
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.filled_hall import SETTINGS, Played, caught_up, play
from benchmarks.speed.processes import SeparateServices, separate_services
from stakehall.bench.clients import LoadHttp
from stakehall_cli.source import run_to_end
from stakehall_table.index import SETTLED_KEPT
from tests.support.hall import ADMIN_TOKEN, HallProcess

LEAST_PLAYED = 2000
"""Also in a hall that was filled before, so that its caches are as full as the other's."""
STARTS = 5
READS = 100
MOST_GROWTH = 1.1
MOST_SLOWING = 1.25
"""Times are noisier than sizes."""

_SETTINGS = {
    "admin_token": ADMIN_TOKEN,
    "rate_limits": "false",
    **{key: str(value) for key, value in SETTINGS.items()},
}


@dataclass
class AgedHall:
    size: int
    folder: Path
    matches: list[str] = field(default_factory=list)
    memory_mb: dict[str, float] = field(default_factory=dict)
    starts_s: list[float] = field(default_factory=list)
    reads_ms: dict[str, list[float]] = field(default_factory=lambda: {"first": [], "late": [], "last": []})

    async def play(self, settle_s: float) -> None:
        async with (
            separate_services(self.folder / "data", **_SETTINGS) as services,
            (http := LoadHttp(services.url)).session,
        ):
            count = max(self.size, len(Played.of(self.folder).short) + LEAST_PLAYED)
            self.matches = (await play(self.folder, services.url, count)).short
            await self._weigh(services, http, "after play", settle_s)

    async def restart(self, settle_s: float) -> None:
        async with (
            separate_services(self.folder / "data", **_SETTINGS) as services,
            (http := LoadHttp(services.url)).session,
        ):
            await self._weigh(services, http, "restarted", settle_s)
            late = self.matches[: -2 * SETTLED_KEPT]
            for three in zip(self.matches[:READS], late[-READS:], self.matches[-READS:], strict=False):
                for times_ms, match in zip(self.reads_ms.values(), three, strict=True):
                    began = time.perf_counter()
                    snapshot = await http.ask("GET", f"/v1/matches/{match}")
                    times_ms.append(1000 * (time.perf_counter() - began))
                    if snapshot["state"] != "ended":
                        raise SystemExit(f"{match} reads as {snapshot['state']}")

    def time_start(self) -> None:
        began = time.perf_counter()
        with HallProcess(self.folder, **SETTINGS):
            self.starts_s.append(time.perf_counter() - began)

    async def _weigh(self, services: SeparateServices, http: LoadHttp, when: str, settle_s: float) -> None:
        await caught_up(http)
        await asyncio.sleep(settle_s)
        self.memory_mb |= {f"{name}, {when}": each.memory_mb for name, each in services.usage().items()}


async def compare(matches: int, settle_s: float, filled: list[Path]) -> list[str]:
    """Prints the figures, and gives those that have grown."""
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as scratch:
        small, large = halls = [AgedHall(size, Path(scratch, str(size))) for size in (matches, 10 * matches)]
        for hall, kept in zip(halls, filled, strict=False):
            shutil.copytree(kept, hall.folder)
        for hall in halls:
            await hall.play(settle_s)
        for hall in halls * STARTS:  # in turns, so that whatever else the machine is doing slows both alike
            await asyncio.to_thread(hall.time_start)
        for hall in halls:
            await hall.restart(settle_s)
    median = statistics.median
    rows = [(f"MB: {name}", mb, large.memory_mb[name], MOST_GROWTH) for name, mb in small.memory_mb.items()]
    rows.append(("s: a start", median(small.starts_s), median(large.starts_s), MOST_SLOWING))
    print(f"{'Matches':<32}{len(small.matches):10,}{len(large.matches):10,}     Ratio")
    for name, before, after, _ in rows:
        print(f"{name:<32}{before:10.2f}{after:10.2f}{after / before:10.2f}")
    first_ms, late_ms, last_ms = map(median, large.reads_ms.values())
    print(f"Reads in the larger hall: first {first_ms:.2f} ms, late {late_ms:.2f} ms, last {last_ms:.2f} ms")
    rows.append(("ms: a read of the first matches", late_ms, first_ms, MOST_SLOWING))
    return [name for name, before, after, most in rows if after > most * before]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=10_000, help="in the smaller hall")
    parser.add_argument(
        "--settle", type=float, default=330, help="idle seconds before weighing; Go frees buffers after 240"
    )
    parser.add_argument(
        "--filled", type=Path, nargs=2, default=[], help="copy these two halls, and play only what they lack"
    )
    options = parser.parse_args()
    if grown := run_to_end(compare(options.matches, options.settle, options.filled)):
        sys.exit(f"Grown with the hall's history: {'; '.join(grown)}")


if __name__ == "__main__":
    main()
