"""Archives a hall of many matches: what leaves NATS, how small it gets, and how quickly a match replays.

    python -m benchmarks.archive_size [--matches N] [--filled FOLDER]

The hall is filled by benchmarks.filled_hall, and a copy of it is archived while two people play. A replay is
the whole history of a match or a hand through the gateway, each read once, after a restart. Exits 1 if a
figure is past its limit. Linux only.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.filled_hall import SETTINGS, Played, caught_up, fill
from stakehall.bench.clients import LoadHttp
from stakehall.bench.hall import COMMAND
from stakehall_cli.source import run_to_end
from tests.support.hall import HallProcess, Visitors, environment, stakehall, start_match
from tests.support.served_rooms import ROOM

REPLAYS = 50
MOST_LEFT, MOST_SIZE, MOST_REPLAY_MS = 1 / 10, 1 / 3, 200


def spread(times_ms: list[float]) -> str:
    return f"median {statistics.median(times_ms):.0f} ms, slowest {max(times_ms):.0f} ms"


def stream_bytes(data: Path) -> int:
    if not (run := stakehall("status", "--data", data, "--json")).stdout:
        sys.exit(run.stderr)
    return json.loads(run.stdout)["storage_bytes"]


def run_archiver(data: Path) -> dict:
    began, command = (
        time.perf_counter(),
        [*COMMAND, "archive", "--data", data, "--older-than", "0s", "--json"],
    )
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as process:
        report, (_, status, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    if status:
        sys.exit("The archiver failed.")
    moved, cpu_s = json.loads(report), usage.ru_utime + usage.ru_stime
    print(
        f"{moved['pages']:,} pages were archived in {time.perf_counter() - began:.1f} s, "
        f"with {cpu_s:.1f} s of processor time and at most {usage.ru_maxrss / 1024:.0f} MB"
    )
    return moved


async def archive_during_play(process: HallProcess) -> dict:
    players, times_ms = await (hall := Visitors(process.url)).players(2), []
    archiving = asyncio.create_task(asyncio.to_thread(run_archiver, process.data))
    while not archiving.done():
        seen = await hall.spectator.match(match := await start_match(players))
        while not seen.result:
            move = random.choice((await (mover := players[seen.to_act[0]]).match(match)).legal)
            began = time.perf_counter()
            seen = await mover.move(match, move)
            times_ms.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.05)
    print(f"{len(times_ms):,} moves meanwhile: {spread(times_ms)}")
    await hall.close()
    return await archiving


async def time_replays(http: LoadHttp, played: Played) -> float:
    """Returns the slowest, in milliseconds."""
    hands = (await http.ask("GET", f"/v1/rooms/{ROOM}/hands", played.tokens["ann"]))["hands"]
    matches = {"the oldest match": played.short[:1], "Tic-tac-toe": played.short[1:]}
    matches |= {kind: each[:-1] for kind, each in played.long.items()}
    paths = {kind: [f"/v1/matches/{match}/history" for match in each] for kind, each in matches.items()}
    paths["poker"] = [f"/v1/rooms/{ROOM}/hands/{n}" for n in range(1, hands[0]["hand"] if hands else 0)]
    slowest_ms = 0.0
    for kind, each in paths.items():
        times_ms, longest = [], 0
        for path in random.Random(1).sample(each, min(REPLAYS, len(each))):
            began = time.perf_counter()
            steps = (await http.ask("GET", path))["steps"]
            times_ms.append(1000 * (time.perf_counter() - began))
            longest = max(longest, len(steps))
            if not (steps[-1]["result"] or steps[-1]["room"]):
                sys.exit(f"{path} does not replay to its end")
        if times_ms:
            slowest_ms = max(slowest_ms, *times_ms)
            print(f"{len(times_ms)} replays of {kind}, of up to {longest} steps: {spread(times_ms)}")
    return slowest_ms


async def measure(filled: Path, copy: Path, count: int) -> bool:
    played = await fill(filled, count)
    print(f"{len(played.short):,} matches")
    process = HallProcess(shutil.copytree(filled, copy), **SETTINGS)
    with process:
        async with (http := LoadHttp(process.url)).session:
            await caught_up(http)
        before = stream_bytes(process.data)
        moved = await archive_during_play(process)
        after = stream_bytes(process.data)
    left, size = after / before, moved["bytes"] / moved["page_bytes"]
    print(f"Streams: {before / 1e6:.1f} MB before, {after / 1e6:.1f} MB after ({left:.3f})")
    print(
        f"Archive: {moved['page_bytes'] / 1e6:.1f} MB of pages in {moved['bytes'] / 1e6:.1f} MB ({size:.3f})"
    )
    with process:
        async with (http := LoadHttp(process.url)).session:
            await caught_up(http)
            slowest_ms = await time_replays(http, played)
    return left < MOST_LEFT and size <= MOST_SIZE and slowest_ms <= MOST_REPLAY_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=200_000)
    parser.add_argument("--filled", type=Path, help="a hall to keep; it is filled further if it has fewer")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as scratch:
        filled = (given.filled or Path(scratch, "filled")).absolute()
        if not run_to_end(measure(filled, Path(scratch, "copy"), given.matches)):
            sys.exit("A figure is past its limit.")


if __name__ == "__main__":
    main()
