"""Times a hall's start, and weighs its services, with 10,000 finished matches and with ten times as many.

    python -m benchmarks.start_time [--matches N]

Each match is opened and resigned, and written straight to the store by the referee and the books. Each hall
is run once, to make the projections that it would have made as they were played. A time is then the
median of five, from launching `stakehall up`, nats-server included, until /readyz answers. Memory is the
resident size of each service as a process of its own, after one more match. Exits 1 if either has grown.
"""

import argparse
import asyncio
import gc
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deploy.local.cluster import STAKEHALL
from deploy.local.member import HOST, Member, free_port
from deploy.local.probes import metrics_of
from stakehall.local import DataFolder, find_nats_server, own_server
from stakehall.transport.connection import Connection
from stakehall.store import layout
from stakehall.messages.records.lobby import Table, TableChange, lobby_subject
from stakehall.service.logs import configure_logs
from stakehall_cli.hosting import SERVICES
from tests.support.hall import HallProcess, Visitors, environment, eventually, play_out
from tests.support.paper import APPENDS_AT_ONCE, NAMES, PaperHall

STARTS = 5
MOST_SLOWING = 2
MOST_GROWTH = 1.1
CATCH_UP_S = 1800


@contextmanager
def running(*members: Member) -> Iterator[None]:
    for member in members:
        member.start()
    try:
        yield
    finally:
        for member in members:
            member.send(signal.SIGTERM)
        for member in members:
            member.wait()


async def write(hall: PaperHall, tables: list[Table], data: Path) -> None:
    """Through a server that does not sync each message, which would take ten times as long."""
    port = free_port()
    command = [str(find_nats_server()), "--jetstream", "--store_dir", str(data), "-a", HOST, "-p", str(port)]
    connection = Connection([url := f"nats://{HOST}:{port}"], "paper")
    with running(Member("nats", "nats", command, {}, data.with_name("writing"))):
        await hall.copy_to(url)
        async with connection.running():
            await (lobby := layout.lobby(connection)).ensure()
            records = [TableChange(n=1, at=hall.at, prev="", change="started", table=each) for each in tables]
            for start in range(0, len(records), APPENDS_AT_ONCE):
                some = records[start : start + APPENDS_AT_ONCE]
                await asyncio.gather(*(lobby.append(lobby_subject(r.table.id), r.encode(), 0) for r in some))


async def play_one(url: str) -> None:
    """And waits until history has it, so that every service has caught up."""
    visitors = Visitors(url)
    try:
        match, players = await visitors.match("tictactoe")
        await play_out(match, players)
        patient = visitors.client(players[0].token, patience_s=CATCH_UP_S)
        await eventually(lambda: patient.request("GET", f"/v1/players/{players[0].username}/matches"))
    finally:
        await visitors.close()


def time_start(folder: Path) -> float:
    began = time.perf_counter()
    with HallProcess(folder):
        return time.perf_counter() - began


async def weigh(folder: Path) -> dict[str, float]:
    async with own_server(DataFolder(folder / "data"), find_nats_server()) as server:
        port, members = free_port(), []
        for name in SERVICES:
            probes = free_port()
            variables = environment(nats=server.url, data=folder / "data", port=port, metrics_port=probes)
            members.append(Member(name, name, [*STAKEHALL, "serve", name], variables, folder / name, probes))
        with running(*members):
            await play_one(f"http://{HOST}:{port}")
            return {
                member.name: sample.value / 2**20
                for member in members
                for sample in await metrics_of(member)
                if sample.name == "process_resident_memory_bytes"
            }


async def fill(folders: dict[int, Path]) -> None:
    hall, tables = PaperHall(chips=10**9), []
    gc.disable()  # it would keep walking through every message made so far
    for count, folder in folders.items():
        while len(tables) < count:
            players = hall.chance.sample(NAMES, 2)
            match = hall.move(hall.open("tictactoe", players), players[0], "resign").match_id
            terms = dict(game="tictactoe", stake=10, seats=2, options={}, opened_at=hall.at)
            tables.append(Table(id=match[2:], state="playing", players=tuple(players), match=match, **terms))
        await write(hall, tables, folder / "data")
        with HallProcess(folder) as process:
            await play_one(process.url)
        print(f"{count:7,} matches are stored", flush=True)


async def measure(counts: tuple[int, int]) -> list[tuple[float, dict[str, float]]]:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {count: Path(scratch, str(count)) for count in counts}
        await fill(folders)
        # In turns, so that whatever else the machine is doing slows both alike.
        rounds = [{count: time_start(folder) for count, folder in folders.items()} for _ in range(STARTS)]
        measured = []
        for count, folder in folders.items():
            start_s, sizes = statistics.median(times[count] for times in rounds), await weigh(folder)
            weights = ", ".join(f"{name} {size:.0f}" for name, size in sizes.items())
            print(f"{count:7,} matches: starts in {start_s:.2f} s; MB: {weights}", flush=True)
            measured.append((start_s, sizes))
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=10_000, help="in the smaller hall")
    matches = parser.parse_args().matches
    configure_logs("error")
    (small_s, small), (large_s, large) = asyncio.run(measure((matches, 10 * matches)))
    grown = [f"{name}'s memory" for name in SERVICES if large[name] > MOST_GROWTH * small[name]]
    if grown := grown + (["the start"] if large_s > MOST_SLOWING * small_s else []):
        sys.exit(f"Grown with the hall's history: {', '.join(grown)}")


if __name__ == "__main__":
    main()
