"""Each service as a process of its own, on one nats-server. Linux only."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from deploy.local.member import HOST, free_port
from stakehall.bench.clients import PATIENCE_S, RETRY_S, LoadHttp
from stakehall.bench.hall import COMMAND, environment
from stakehall.bench.usage import HALL, NATS, Usage, usage_of
from stakehall.local import DataFolder, LocalError, find_nats_server, own_server
from stakehall_cli.hosting import SERVICES


@dataclass(frozen=True)
class SeparateServices:
    url: str
    nats_url: str
    pids: dict[str, int]

    def usage(self) -> dict[str, Usage]:
        return {name: usage_of(pid)[HALL] for name, pid in self.pids.items()}


@asynccontextmanager
async def separate_services(data: Path, **settings: str) -> AsyncIterator[SeparateServices]:
    """Entered once a match can be played."""
    async with own_server(DataFolder(data), find_nats_server()) as server, AsyncExitStack() as stack:
        port, pids = free_port(), {NATS: server.pid}
        env = environment(nats=server.url, data=str(data), port=str(port), log_level="error", **settings)
        for name in reversed(SERVICES):  # so that the gateway stops first
            pids[name] = await stack.enter_async_context(serving(name, data, env))
        await until_ready(url := f"http://{HOST}:{port}")
        yield SeparateServices(url, server.url, pids)


@asynccontextmanager
async def serving(service: str, folder: str | Path, env: dict[str, str]) -> AsyncIterator[int]:
    """Gives the process's id."""
    process = await asyncio.create_subprocess_exec(*COMMAND, "serve", service, cwd=folder, env=env)
    try:
        yield process.pid
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def until_ready(url: str) -> None:
    async with (http := LoadHttp(url)).session, asyncio.timeout(PATIENCE_S):
        while True:
            with suppress(LocalError):  # the gateway is not listening yet
                await http.ask("GET", "/readyz")
                return
            await asyncio.sleep(RETRY_S)
