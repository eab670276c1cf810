"""Times `stakehall audit` on a hall of Four in a Row matches, and on one with ten times as many.

    python -m benchmarks.audit_speed [--matches N] [--jobs N]

The matches are seeded random play, twenty at a time, with a ledger batch for each request. Each hall is
audited from a jsonl export and from its data folder. A time is the whole command's, start-up included. Memory
is the peak of its largest Python process.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from stakehall.local import DataFolder, find_nats_server, own_server
from tests.support.paper import NAMES, PaperHall

AT_ONCE = 20


def play(matches: int) -> PaperHall:
    hall, live = PaperHall(chips=10**9), []
    while matches or live:
        while matches and len(live) < AT_ONCE:
            live.append(hall.open(players=hall.chance.sample(NAMES, 2)))
            matches -= 1
        live = [referee for referee in live if not hall.step(referee).result]
    return hall


def measure(label: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "stakehall_cli", "audit", "--json", *map(str, arguments)]
    began, before, peak_kb = time.perf_counter(), os.times(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            peak_kb = max(peak_kb, largest_kb(process.pid))
            time.sleep(0.05)
        report = json.load(process.stdout)
    wall_s, after = time.perf_counter() - began, os.times()
    cpu_s = after.children_user + after.children_system - before.children_user - before.children_system
    assert not report["problems"], report["problems"][0]
    print(
        f"{label:6} {report['matches']:7,} matches {report['commits']:9,} commits {wall_s:6.1f} s "
        f"({cpu_s:.1f} s of CPU) {report['commits'] / wall_s:7,.0f} commits/s {peak_kb / 1024:4.0f} MB",
        flush=True,
    )


def largest_kb(pid: int) -> int:
    """From Linux's /proc. A child's rusage would include this process, which it was forked from."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return max([own, *(largest_kb(int(child)) for child in children)])
    return 0


async def compare(matches: int, jobs: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        hall, folder = play(matches), DataFolder(Path(scratch, "data"))
        measure("--file", "--file", hall.export(Path(scratch, "hall.jsonl")), *jobs)
        async with own_server(folder, find_nats_server()) as server:
            await hall.copy_to(server.url)
            measure("--data", "--data", folder.path, *jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=2000, help="in the smaller hall")
    parser.add_argument("--jobs", help="processes; one for each core by default")
    arguments = parser.parse_args()
    for matches in (arguments.matches, 10 * arguments.matches):
        asyncio.run(compare(matches, ["--jobs", arguments.jobs] if arguments.jobs else []))


if __name__ == "__main__":
    main()
