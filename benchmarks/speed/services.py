"""What a move of Four in a Row costs each service, with each as a process of its own. Linux only.

The opening and payout of its match are shared among the moves. It also gives what each stream stores.
"""

import asyncio
import secrets
import socket
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from benchmarks.speed.store import bare_store
from stakehall.bench.hall import COMMAND, environment
from stakehall.bench.http import PATIENCE_S, RETRY_S, Address, Http
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import measure
from stakehall.bench.usage import HALL, NATS, usage_of
from stakehall.local import LocalError
from stakehall.local.orphan import PID_FILE
from stakehall.transport.connection import Connection
from stakehall.store import layout
from stakehall.store.streams import ask_jetstream
from stakehall_cli.hosting import SERVICES

WARM_UP_S = 5


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--matches", type=int, default=50, help="at once")
    parser.add_argument("--rate", type=float, help="moves a second, instead of a closed loop")
    parser.add_argument("--seconds", type=float, default=30, help="of play")


async def run(options: Namespace) -> None:
    token, port = secrets.token_hex(16), _free_port()
    async with bare_store() as (connection, nats, folder), AsyncExitStack() as stack:
        env = environment(nats=nats, admin_token=token, rate_limits="false", log_level="error")
        pids = {
            name: await stack.enter_async_context(
                _serving(name, port if name == "gateway" else 0, folder, env)
            )
            for name in SERVICES
        }
        pids[NATS] = int(await asyncio.to_thread(Path(folder, PID_FILE).read_text))
        url = f"http://127.0.0.1:{port}"
        await _ready(url)
        load = Load(url, token, LoadPlan(matches=options.matches, rate=options.rate))
        async with load.running():
            await asyncio.sleep(WARM_UP_S)
            stored_before, cpu_before = await _stored(connection), _cpu_s(pids)
            report = await measure(load, options.seconds, None)
            cpu_s, stored = _cpu_s(pids), await _stored(connection) - stored_before
    print(f"{report.moves_per_s:,.0f} moves a second, {report.moves / report.matches_ended:.1f} to a match")
    print(f"\n{'Process':<14}µs a move")
    for name in pids:
        print(f"{name:<14}{1e6 * (cpu_s[name] - cpu_before[name]) / report.moves:9.0f}")
    print(f"\n{'Stream':<14}Appends a match  Bytes a match")
    for name in ("MATCHES", "STAKES", "LEDGER", "LOBBY"):
        appends, size = (stored[name, part] / report.matches_ended for part in ("messages", "bytes"))
        print(f"{name:<14}{appends:15.1f}{size:15,.0f}")


@asynccontextmanager
async def _serving(service: str, port: int, folder: str, env: dict[str, str]) -> AsyncIterator[int]:
    process = await asyncio.create_subprocess_exec(
        *COMMAND, "serve", service, f"--port={port}", cwd=folder, env=env, stdout=asyncio.subprocess.DEVNULL
    )
    try:
        yield process.pid
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _ready(url: str) -> None:
    with closing(Http(Address(url))) as http:
        async with asyncio.timeout(PATIENCE_S):
            while True:
                with suppress(LocalError):  # the gateway is not listening yet
                    await http.ask("GET", "/readyz")
                    return
                await asyncio.sleep(RETRY_S)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _cpu_s(pids: dict[str, int]) -> dict[str, float]:
    return {name: usage_of(pid)[HALL].cpu_s for name, pid in pids.items()}


async def _stored(connection: Connection) -> Counter[tuple[str, str]]:
    """Messages and bytes, as JetStream counts them on disk, with the partitions taken together."""
    totals = Counter[tuple[str, str]]()
    for name in await layout.stream_names(connection):
        state = (await ask_jetstream(connection, f"STREAM.INFO.{name}"))["state"]
        for part in ("messages", "bytes"):
            totals[name.partition("_")[0], part] += state[part]
    return totals
