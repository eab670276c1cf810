"""The rate of each core and of the gateway, and the sizing of a hall for a million players. Linux only.

Each service is a process of its own on a real NATS, and its rate comes from the processor time that it uses.
First `stakehall bench` plays real matches, for the table service and the gateway. Then the other services
hold --live matches, and this program stands in for the tables and the gateways.

Two shards of the lobby run, since many processes on few cores slow one another. A shard's cost has a part for
every match in the hall, which is measured with matches that neither of them starts, and a part for its own.
"""

import asyncio
import secrets
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.speed.processes import SeparateServices, separate_services, serving
from benchmarks.speed.stand_in import StandIn
from benchmarks.speed.store import bare_store
from stakehall.bench.hall import environment
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import measure
from stakehall.bench.usage import NATS
from stakehall.messages.names import MAX_LOBBY_SHARDS
from stakehall.store.streams import jetstream
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection

PLAYERS, LIVE_MATCHES, MOVES_PER_S, MATCHES_PER_S = 1_000_000, 500_000, 50_000, 2330
WARM_UP_S = 5
SHARDS = 2
HISTORY = {"history (statements)": "statements", "history (scores)": "scores"}


@dataclass(frozen=True)
class PartCost:
    part: str
    seconds: float
    """Of processor time, for each move or match."""
    is_for_a_move: bool
    memory_mb: float
    """What it would take for LIVE_MATCHES."""

    def row(self) -> str:
        unit, load = ("moves", MOVES_PER_S) if self.is_for_a_move else ("matches", MATCHES_PER_S)
        rate, cores = 1 / self.seconds, load * self.seconds
        cells = (f"{1e6 * self.seconds:,.0f}", f"{rate:,.0f} {unit}", f"{round(PLAYERS / cores, -4):,.0f}")
        return f"| {self.part} | {' | '.join(cells)} | {cores:.1f} | {self.memory_mb / 1024:.1f} GB |"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--playing", type=int, default=1000, help="real matches at once; 0 skips that part")
    parser.add_argument("--seconds", type=float, default=30, help="of real play")
    parser.add_argument("--live", type=int, default=LIVE_MATCHES, help="in the second part; 0 skips it")
    parser.add_argument("--matches", type=int, default=10_000, help="that are started in each way")


async def run(options: Namespace) -> None:
    costs = await _of_moves(options) if options.playing else []
    costs += await _of_matches(options) if options.live else []
    print(f"\n{PLAYERS:,} players make {MOVES_PER_S:,} moves and {MATCHES_PER_S:,} matches a second.\n")
    print("| Part | µs each | A second | Players | Cores for a million | Memory for their matches |")
    print("|---|---|---|---|---|---|", *(cost.row() for cost in costs), sep="\n")


async def _of_moves(options: Namespace) -> list[PartCost]:
    """The opening and payout of a match are shared among its moves."""
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as folder:
        async with separate_services(Path(folder), admin_token=token, rate_limits="false") as hall:
            connection, empty = Connection([hall.nats_url], "auditor"), hall.usage()
            load = Load(hall.url, token, LoadPlan(matches=options.playing))
            async with connection.running(), load.running():
                await asyncio.sleep(WARM_UP_S)
                stored_before, before = await _stored_bytes(connection), hall.usage()
                report = await measure(load, options.seconds, None)
                after, stored = hall.usage(), await _stored_bytes(connection) - stored_before
    if not report.matches_ended:
        raise SystemExit("no match ended; give more --seconds")
    print(f"A match stores {stored / report.moves * MOVES_PER_S / MATCHES_PER_S:,.0f} bytes.")
    return [
        PartCost(
            name,
            (after[name].cpu_s - before[name].cpu_s) / report.moves,
            is_for_a_move=True,
            memory_mb=(after[name].memory_mb - empty[name].memory_mb)
            * (1 if name == NATS else LIVE_MATCHES / options.playing),
        )
        for name in ("gateway", "table", NATS)
    ]


async def _of_matches(options: Namespace) -> list[PartCost]:
    async with bare_store() as (connection, url, folder), AsyncExitStack() as stack:
        shards = [f"matchmaking {shard}" for shard in range(SHARDS)]
        # On a busy machine, a process may wait many seconds for its turn.
        settings = {"lobby_shards": str(SHARDS), "lease_time": "60s", "log_level": "error"}
        env, pids = environment(nats=url, data=folder, **settings), {}
        for name in ("wallet", "clock", *HISTORY, "bots", *shards):
            own = env | {"STAKEHALL_HISTORY_PART": HISTORY.get(name, "all")}
            pids[name] = await stack.enter_async_context(serving(name.split()[0], folder, own))
        hall, rest = SeparateServices("", url, pids), StandIn(Bus(connection))
        await stack.enter_async_context(rest.serving(SHARDS))
        empty = hall.usage()
        await rest.fill(options.live)
        full = hall.usage()

        async def costs(
            start: Callable[[int], Awaitable[int]], parts: dict[str, list[str]]
        ) -> list[PartCost]:
            """A part with several processes goes as fast as the busiest."""
            before, started, after = hall.usage(), await start(options.matches), hall.usage()
            grown = {name: (full[name].memory_mb - empty[name].memory_mb) for name in pids}
            return [
                PartCost(
                    part,
                    max(after[name].cpu_s - before[name].cpu_s for name in names) / started,
                    is_for_a_move=False,
                    memory_mb=max(map(grown.__getitem__, names)) * LIVE_MATCHES / options.live,
                )
                for part, names in parts.items()
            ]

        (heard,) = await costs(rest.matches_from_elsewhere, {"matchmaking, for what a shard hears": shards})

        def among(count: int, cost: PartCost) -> PartCost:
            own_s = (cost.seconds - heard.seconds) * SHARDS / count
            return replace(cost, part=f"{cost.part}, each of {count}", seconds=heard.seconds + own_s)

        singles = {name: [name] for name in pids if name not in shards}
        *others, tables = await costs(rest.open_tables, {**singles, "matchmaking (open tables)": shards})
        asked, quick = await costs(
            rest.quick_matches,
            {"history (scores), with quick match": ["history (scores)"], "matchmaking (quick match)": shards},
        )
        tournaments = await costs(rest.tournaments, {"tournaments": shards})
        lobby = [
            heard,
            *(among(count, cost) for cost in (tables, quick) for count in (SHARDS, MAX_LOBBY_SHARDS)),
        ]
        return [*others, asked, *lobby, *tournaments]


async def _stored_bytes(connection: Connection) -> int:
    with jetstream(connection) as js:
        streams = await js.streams_info()
    return sum(info.state.bytes for info in streams if info.config.name.startswith("JOURNAL_"))
