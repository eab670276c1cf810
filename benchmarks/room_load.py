"""Times the loading of a room with a short history and of one with a long history, from a real NATS.

    python -m benchmarks.room_load [--short 100] [--long 10000] [--loads 40]

Each room stops at the same point of a hand, and the two are loaded in turn.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from stakehall.transport.connection import Connection
from stakehall_table.rooms.reading import load_room
from tests.support.hall import Services
from tests.support.nats import nats_server
from tests.support.rooms import CATALOG, Cardroom
from tests.support.stored import match_log

HANDS_AT_ONCE = 50


async def store(connection: Connection, name: str, hands: int) -> str:
    """Heads-up hands, each folded at once, and then one that has reached the flop."""
    room = Cardroom.dealt(2, name=name)
    log = match_log(connection, room.match)
    await log.stream.ensure()
    for hand in range(1, hands + 1):
        room.play("fold")
        room.expire()
        if hand == hands:
            room.play("call", "check")
        if hand == hands or hand % HANDS_AT_ONCE == 0:
            await asyncio.gather(*(log.stream.append(log.subject, data, None) for data in room.log))
            room.log, room.events, room.entries = [], [], []
    return str(room.match)


async def measure(url: str, folder: Path, lengths: tuple[int, int], loads: int) -> None:
    async with Services(url, folder).context() as context:
        rooms = {hands: await store(context.connection, f"Room{hands}", hands) for hands in lengths}
        times_ms: dict[int, list[float]] = {hands: [] for hands in lengths}
        for _ in range(loads):
            for hands, match in rooms.items():
                start = time.perf_counter()
                referee = await load_room(CATALOG, match_log(context.connection, match))
                times_ms[hands].append(1000 * (time.perf_counter() - start))
                if not referee or referee.mismatch or referee.hands != hands + 1:
                    raise SystemExit(f"the room with {hands} hands did not load as it was stored")
    for hands, each in times_ms.items():
        print(f"{hands:6} hands: median {statistics.median(each):.1f} ms, fastest {min(each):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--short", type=int, default=100)
    parser.add_argument("--long", type=int, default=10_000)
    parser.add_argument("--loads", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, nats_server(Path(folder)) as url:
        asyncio.run(measure(url, Path(folder), (options.short, options.long), options.loads))


if __name__ == "__main__":
    main()
