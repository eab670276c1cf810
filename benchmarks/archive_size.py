"""Archives a hall of many matches: what leaves NATS, how small it gets, and how quickly a match replays.

    python -m benchmarks.archive_size [--matches N]

Short matches of Tic-tac-toe are played at 64 tables, beside one table of chess, whose matches are long and
spread over many pages. A replay is a match's whole history through the gateway, read once after a restart,
for a sample of both games. Exits 1 if a figure is past its limit.
"""

import argparse
import asyncio
import json
import random
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.disk_use import play_matches
from stakehall.bench.clients import LoadHttp
from stakehall_cli.source import run_to_end
from tests.support.hall import HallProcess, Visitors, stakehall

TABLES = 64
REPLAYS = 100
MOST_LEFT, MOST_SIZE, MOST_REPLAY_MS = 1 / 10, 1 / 3, 200
_WIN = ("a1", "b1", "a2", "b2", "a3")


async def keep_playing(hall: Visitors, http: LoadHttp, turns: Iterator[int], matches: list[str]) -> None:
    host, guest = (player.token for player in await hall.players(2))
    for _ in turns:
        terms = {"game": "tictactoe", "stake": 10, "id": secrets.token_hex(8), "options": {"first": "host"}}
        table = await http.ask("POST", "/v1/tables", host, terms)
        match = (await http.ask("POST", f"/v1/tables/{table['id']}/join", guest))["match"]
        for ply, move in enumerate(_WIN):
            body = {"id": str(ply), "move": move}
            await http.ask("POST", f"/v1/matches/{match}/moves", guest if ply % 2 else host, body)
        matches.append(match)
        if len(matches) % 10_000 == 0:
            print(f"{len(matches):,} matches are played", file=sys.stderr)


async def fill(hall: Visitors, count: int) -> dict[str, list[str]]:
    """Returns a sample of each game's matches."""
    short: list[str] = []
    pair, turns = await hall.players(2), iter(range(count))
    async with (http := LoadHttp(hall.url)).session:
        crowd = asyncio.gather(*(keep_playing(hall, http, turns, short) for _ in range(TABLES)))
        while not crowd.done():
            await play_matches("chess", pair, 1)
        await crowd
    long = [each.match for each in (await pair[0].past_matches(pair[0].username, limit=REPLAYS)).matches]
    return {"Tic-tac-toe": random.Random(1).sample(short, min(REPLAYS, count)), "chess": long}


def report_of(*command: object) -> dict:
    if not (run := stakehall(*command, "--json")).stdout:
        sys.exit(run.stderr)
    return json.loads(run.stdout)


async def measure(folder: Path, count: int) -> bool:
    process = HallProcess(folder, starting_chips=10**6, backup_every="off")
    with process:
        samples = await fill(hall := Visitors(process.url), count)
        before, began = report_of("status", "--data", process.data)["storage_bytes"], time.perf_counter()
        moved = report_of("archive", "--data", process.data, "--older-than", "0s")
        print(f"{moved['pages']:,} pages were archived in {time.perf_counter() - began:.1f} s")
        after = report_of("status", "--data", process.data)["storage_bytes"]
    left, size, worst_ms = after / before, moved["bytes"] / moved["page_bytes"], 0.0
    print(f"Streams: {before / 1e6:.1f} MB before, {after / 1e6:.1f} MB after ({left:.3f})")
    print(
        f"Archive: {moved['page_bytes'] / 1e6:.1f} MB of pages in {moved['bytes'] / 1e6:.1f} MB ({size:.3f})"
    )
    with process:
        await hall.spectator.leaderboard("tictactoe")  # history answers once it has caught up
        for game, matches in samples.items():
            times_ms = []
            for match in matches:
                began = time.perf_counter()
                steps = await hall.spectator.history(match)
                times_ms.append(1000 * (time.perf_counter() - began))
                if not steps[-1].result:
                    sys.exit(f"{match} does not replay to its end")
            worst_ms = max(worst_ms, *times_ms)
            median_ms = statistics.median(times_ms)
            print(f"{len(matches)} replays of {game}: median {median_ms:.0f} ms, worst {max(times_ms):.0f}")
        await hall.close()
    return left < MOST_LEFT and size <= MOST_SIZE and worst_ms <= MOST_REPLAY_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=200_000)
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as folder:
        if not run_to_end(measure(Path(folder), parser.parse_args().matches)):
            sys.exit("A figure is past its limit.")


if __name__ == "__main__":
    main()
