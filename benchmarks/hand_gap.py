"""Times the gap between a room's hands in one `stakehall up`, with players who pledge and players who do not.

    python -m benchmarks.hand_gap [--hands 20] [--players 6] [--pause 1000]

Everybody folds. By the hall's clock, it gives how long after the end of each pause the next hand was dealt,
and how far into the pause the last reveal came.
"""

import argparse
import asyncio
import statistics
import tempfile
from contextlib import aclosing
from pathlib import Path

from tests.support.hall import HallProcess, Visitors
from tests.support.served_rooms import room_config, seat_players

ROOMS = {"Plain": False, "Pledged": True}


async def measure(url: str, room: str, hands: int, count: int, pause_ms: int) -> str:
    hall = Visitors(url, pledges=ROOMS[room])
    pause_ends: dict[int, int] = {}
    gaps_ms: dict[int, int] = {}
    reveals_ms: dict[int, int] = {}
    players = await seat_players(hall, count, room)
    match = (await hall.spectator.room(room)).match
    async with hall.spectator.live() as live, aclosing(live.watch(match)) as snapshots:
        async for seen in snapshots:
            hand, shuffle = seen.view["hand"], seen.shuffle
            if hand and hand["phase"] == "over" and seen.deadline:
                end = pause_ends.setdefault(hand["number"] + 1, seen.deadline)
                if shuffle and shuffle.deck == hand["number"] + 1 and not shuffle.awaiting:
                    reveals_ms.setdefault(hand["number"], seen.at - end + pause_ms)
            elif hand and hand["number"] in pause_ends:
                gaps_ms.setdefault(hand["number"], seen.at - pause_ends[hand["number"]])
            if len(gaps_ms) == hands:
                break
            if seen.to_act:
                await players[seen.to_act[0]].move(match, "fold")
    warnings = sum(len(player.shuffles.warnings) for player in players)
    await hall.close()
    line = f"{room}: {_spread(gaps_ms)} late"
    return f"{line}; the last reveal {_spread(reveals_ms)} in; {warnings} warnings" if reveals_ms else line


def _spread(times_ms: dict[int, int]) -> str:
    return f"a median of {statistics.median(times_ms.values()):g} ms and at most {max(times_ms.values())} ms"


async def measure_both(url: str, *terms: int) -> None:
    """At the same time, so that both bear the same load."""
    print(*await asyncio.gather(*(measure(url, room, *terms) for room in ROOMS)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=20)
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--pause", type=int, default=1000, help="in milliseconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        modules = room_config(Path(folder), rooms=[*ROOMS], hand_pause=f"{options.pause}ms")
        with HallProcess(Path(folder), "--modules", modules) as process:
            asyncio.run(measure_both(process.url, options.hands, options.players, options.pause))


if __name__ == "__main__":
    main()
