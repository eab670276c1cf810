"""Times the loading of a room with a short history and of one with a long history, from a real NATS.

    python -m benchmarks.room_load [--short 100] [--long 10000] [--loads 40]

Each room stops in mid-hand, and the two are loaded in turn. A time runs from when a new partition has read
its index until it has answered a look at the room.
"""

import argparse
import asyncio
import math
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from stakehall.messages.calls.table import Look
from stakehall.messages.names import partition_of
from stakehall.messages.snapshots import SPECTATOR, Snapshot
from stakehall.service.context import Context, now_ms
from stakehall.service.leases import Lease
from stakehall.service.logs import configure_logs
from stakehall.service.shell import Shell
from stakehall.transport.waiting import alongside
from stakehall_table.partition import Partition
from tests.support.hall import Services
from tests.support.nats import nats_server
from tests.support.paper import NAMES, PaperHall

PATIENCE_S = 120


class TimedShell(Shell):
    async def _load(self) -> int:
        served_until = await super()._load()
        self.indexed_at = time.perf_counter()
        return served_until


async def store(url: str, hands: int) -> tuple[str, int]:
    """Heads-up hands, each folded at once, and one that is only dealt. Gives the room and its version."""
    hall = PaperHall()
    referee = hall.open_room(turn_time="1h")
    for player in NAMES[:2]:
        hall.move(referee, player, "sit")
    for _ in range(hands):
        hall.deal(referee)
        while (room := referee.room).in_hand:
            hall.move(referee, room.players[room.to_act[0]], "fold") if room.to_act else hall.bet(referee)
    hall.at = max(hall.at, now_ms())
    hall.deal(referee)
    await hall.copy_to(url)
    return referee.match_id, referee.shown(SPECTATOR).version


async def time_load(context: Context, match: str, version: int) -> float:
    shell = TimedShell(context, Lease(partition_of(match), lambda: None, good_until=math.inf), Partition)
    async with alongside(shell.run()):
        shown = await context.bus.call(Look(match=match, viewer=SPECTATOR), PATIENCE_S)
        took_ms = 1000 * (time.perf_counter() - shell.indexed_at)
    if (seen := Snapshot.decode(shown.json)).version < version or not any(seen.players):
        raise SystemExit("the room did not load as it was stored")
    return took_ms


async def measure(folder: Path, lengths: tuple[int, int], loads: int) -> None:
    rooms, times_ms = {}, {hands: list[float]() for hands in lengths}
    async with AsyncExitStack() as stack:
        for hands in lengths:
            stored = await store(url := stack.enter_context(nats_server(folder)), hands)
            stack.push_async_callback((services := Services(url, folder)).close)
            await services.start("wallet")
            rooms[hands] = await stack.enter_async_context(services.context("table")), *stored
        for _ in range(loads):
            for hands, room in rooms.items():
                times_ms[hands].append(await time_load(*room))
    for hands, each in times_ms.items():
        print(f"{hands:6} hands: median {statistics.median(each):.1f} ms, fastest {min(each):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--short", type=int, default=100)
    parser.add_argument("--long", type=int, default=10_000)
    parser.add_argument("--loads", type=int, default=40)
    options = parser.parse_args()
    configure_logs("error")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), (options.short, options.long), options.loads))


if __name__ == "__main__":
    main()
