"""A hall to measure: a real `stakehall up` on a temporary folder, with only its rate limits lifted."""

import asyncio
import os
import re
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from stakehall.bench.clients import LoadHttp
from stakehall.local import LocalError

COMMAND = (sys.executable, "-m", "stakehall_cli")


@dataclass(frozen=True)
class BenchHall:
    url: str
    admin_token: str
    pid: int | None = None
    data: Path | None = None


def environment(**settings: str) -> dict[str, str]:
    """This process's, with these settings and no others but where nats-server is."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("STAKEHALL_") or name == "STAKEHALL_NATS_SERVER"
    }
    return kept | {f"STAKEHALL_{name.upper()}": value for name, value in settings.items()}


@asynccontextmanager
async def own_hall(*arguments: str) -> AsyncIterator[BenchHall]:
    """Its warnings and errors go to standard error."""
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="stakehall-bench-") as folder:
        data = Path(folder, "data")
        process = await asyncio.create_subprocess_exec(
            *(*COMMAND, "up", f"--data={data}", "--port", "0", *arguments),
            cwd=folder,
            env=environment(admin_token=token, rate_limits="false", log_level="warning"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            if not (found := process.stdout and re.search(rb"http://\S+", await process.stdout.readline())):
                raise LocalError("the hall did not start; see what it said above")
            hall = BenchHall(found[0].decode(), token, process.pid, data)
            async with (http := LoadHttp(hall.url)).session:
                await http.ask("GET", "/readyz")
            yield hall
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()
