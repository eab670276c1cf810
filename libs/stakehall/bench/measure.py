"""The figures for one stretch of a running load."""

import asyncio
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from stakehall.bench.hall import BenchHall
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.player import LoadTally
from stakehall.bench.usage import Usage, usage_of

PERCENTILES = (0, 25, 50, 75, 90, 95, 98, 99, 99.5, 99.9, 99.99, 100)


@dataclass(frozen=True)
class Moves:
    moves: int
    moves_per_s: float
    latency_ms: dict[str, float]
    """By percentile, from `p0` to `p100`. Empty if no move was acknowledged."""


@dataclass(frozen=True)
class Cost:
    cpu_us_per_move: int | None
    memory_mb: int


@dataclass(frozen=True)
class BenchReport(Moves):
    plan: LoadPlan
    seconds: float
    sockets: int
    games: dict[str, Moves]
    matches_ended: int
    refusals: dict[str, int]
    overdue: int
    """Moves that a fixed rate still owed at the end. Their waits are in no percentile."""
    spectator_frames: int
    processes: dict[str, Cost]
    """The hall's, if it is the driver's own. Starting and settling matches counts towards the moves."""
    driver_cpu_us_per_move: int | None


async def run(hall: BenchHall, plan: LoadPlan, seconds: float, warm_up_s: float = 2) -> BenchReport:
    load = Load(hall.url, hall.admin_token, plan)
    async with load.running():
        load.floor.pace.restart()
        await asyncio.sleep(warm_up_s)
        return await measure(load, seconds, hall.pid)


async def measure(load: Load, seconds: float, pid: int | None) -> BenchReport:
    floor, before = load.floor, usage_of(pid) if pid else {}
    floor.pace.restart()
    floor.tally, began, driver_s = LoadTally(), time.perf_counter(), time.process_time()
    await asyncio.sleep(seconds)
    seconds, driver_s = time.perf_counter() - began, time.process_time() - driver_s
    tally, floor.tally, overdue = floor.tally, LoadTally(), floor.pace.overdue()
    after = usage_of(pid) if pid else {}
    whole = _moves(chain(*tally.latencies_ms.values()), seconds)

    def per_move_us(cpu_s: float) -> int | None:
        return round(1e6 * cpu_s / whole.moves) if whole.moves else None

    return BenchReport(
        **vars(whole),
        plan=load.plan,
        seconds=round(seconds, 2),
        sockets=len(load.sockets),
        games={game: _moves(tally.latencies_ms[game], seconds) for game in sorted(load.games)},
        matches_ended=tally.matches_ended,
        refusals=dict(tally.refusals),
        overdue=overdue,
        spectator_frames=tally.spectator_frames,
        processes={
            name: Cost(per_move_us(now.cpu_s - before.get(name, Usage()).cpu_s), round(now.memory_mb))
            for name, now in after.items()
        },
        driver_cpu_us_per_move=per_move_us(driver_s),
    )


def percentiles(ordered: Sequence[float]) -> dict[str, float]:
    """By nearest rank, so each is a value that was seen."""
    ranks = {f"p{p}": max(1, math.ceil(round(p * len(ordered) / 100, 6))) for p in PERCENTILES}
    return {name: round(ordered[rank - 1], 3) for name, rank in ranks.items()} if ordered else {}


def _moves(latencies_ms: Iterable[float], seconds: float) -> Moves:
    ordered = sorted(latencies_ms)
    return Moves(len(ordered), round(len(ordered) / seconds, 1), percentiles(ordered))
