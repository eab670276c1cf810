"""Times the moves of Four in a Row in one `stakehall up`, with the cash room empty and with nine bots in it.

    python -m benchmarks.room_bots [--rounds 3] [--seconds 10]

The two conditions take turns. A 1 s turn makes the bots think several times as often as they usually do.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.hall import HallProcess, Visitors, start_match
from tests.support.served_rooms import ROOM, room_config, until

BOTS = f"/v1/admin/rooms/{ROOM}/bots"
MOVE_EVERY_S = 0.02


async def time_moves(hall: Visitors, seconds: float) -> list[float]:
    """From sending a move over HTTP to its answer, in milliseconds."""
    players, times_ms, end = await hall.players(2), [], time.monotonic() + seconds
    while time.monotonic() < end:
        await hall.spectator.room(ROOM)  # bots play only while somebody watches
        seen = await players[0].match(await start_match(players, stake=0))
        for column in "abababa":
            await asyncio.sleep(MOVE_EVERY_S)
            start = time.perf_counter()
            seen = await players[seen.to_act[0]].move(seen.match, column)
            times_ms.append(1000 * (time.perf_counter() - start))
    return times_ms


async def measure(url: str, rounds: int, seconds: float) -> None:
    hall, bot_moves = Visitors(url), 0
    times_ms: dict[str, list[float]] = {"empty room": [], "nine bots": []}
    for _ in range(rounds):
        times_ms["empty room"] += await time_moves(hall, seconds)
        for _ in range(9):
            before = await hall.admin.request("POST", BOTS, {})
        times_ms["nine bots"] += await time_moves(hall, seconds)
        bot_moves += (await hall.spectator.room(ROOM)).moves - before["moves"]
        for seat in range(9):
            await hall.admin.request("DELETE", f"{BOTS}/{seat}")
        await until(hall.spectator, lambda seen: not any(seen.players))
    await hall.close()
    for label, each in times_ms.items():
        cuts = statistics.quantiles(each, n=100)
        print(f"{label:11} {len(each):5} moves: median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms")
    print(f"{bot_moves} moves were made in the room meanwhile")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        modules = room_config(Path(folder), turn_time="1s")
        with HallProcess(folder, "--modules", modules) as process:
            asyncio.run(measure(process.url, options.rounds, options.seconds))


if __name__ == "__main__":
    main()
