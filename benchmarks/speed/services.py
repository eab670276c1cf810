"""What a move of Four in a Row costs each service, with each as a process of its own. Linux only.

The opening and payout of its match are shared among the moves. It also gives what each journal stores.
"""

import asyncio
import secrets
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from benchmarks.speed.processes import separate_services
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import measure
from stakehall.store.streams import jetstream
from stakehall.transport.connection import Connection

WARM_UP_S = 5
JOURNALS = ("JOURNAL_TABLE", "JOURNAL_LEDGER", "JOURNAL_LOBBY")


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--matches", type=int, default=50, help="at once")
    parser.add_argument("--rate", type=float, help="moves a second, instead of a closed loop")
    parser.add_argument("--seconds", type=float, default=30, help="of play")


async def run(options: Namespace) -> None:
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as folder:
        async with separate_services(Path(folder), admin_token=token, rate_limits="false") as hall:
            connection = Connection([hall.nats_url], "auditor")
            load = Load(hall.url, token, LoadPlan(matches=options.matches, rate=options.rate))
            async with connection.running(), load.running():
                await asyncio.sleep(WARM_UP_S)
                stored_before, before = await _stored(connection), hall.usage()
                report = await measure(load, options.seconds, None)
                after, stored = hall.usage(), await _stored(connection) - stored_before
    if not report.matches_ended:
        raise SystemExit("no match ended; give more --seconds")
    print(f"{report.moves_per_s:,.0f} moves a second, {report.moves / report.matches_ended:.1f} to a match")
    print(f"\n{'Process':<14}µs a move")
    for name, usage in after.items():
        print(f"{name:<14}{1e6 * (usage.cpu_s - before[name].cpu_s) / report.moves:9.0f}")
    print(f"\n{'Stream':<14}  Pages a match  Bytes a match")
    for name in JOURNALS:
        pages, size = (stored[name, part] / report.matches_ended for part in ("messages", "bytes"))
        print(f"{name:<14}{pages:15.1f}{size:15,.0f}")


async def _stored(connection: Connection) -> Counter[tuple[str, str]]:
    """Messages and bytes, as JetStream counts them on disk, with the partitions taken together."""
    totals = Counter[tuple[str, str]]()
    with jetstream(connection) as js:
        for info in await js.streams_info():
            for part in ("messages", "bytes"):
                totals[info.config.name.rstrip("_0123456789"), part] += getattr(info.state, part)
    return totals
