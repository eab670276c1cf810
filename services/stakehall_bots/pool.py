"""The processes that bots think in, so that no bot.py can slow the hall or bring it down."""

import asyncio
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import orjson

from stakehall.engine import Choice, Json
from stakehall.engine.bot import Level

WORKERS = 2
NICENESS = 5
IDLE_S = 300
"""A process that is not asked for so long is stopped, to give its memory back."""
START_LIMIT_S = 60
THINK_LIMIT_S = 10
BENCH_S = 60
"""For so long after a bot.py hangs, it is not asked again: it would keep the workers from other games."""

# Run by its path, so that it imports the engine and none of the service.
_WORKER = Path(__file__).with_name("worker.py")


class BrainFault(Exception):
    """A bot.py gave no usable answer. The message holds nothing of the match."""


@dataclass(frozen=True)
class _Job:
    game: str
    level: Level
    sight: Json
    reply: asyncio.Future[Json]


class Pool:
    def __init__(self, modules: Path | None, workers: int = WORKERS, niceness: int = NICENESS) -> None:
        self._workers = [_Worker(modules, niceness) for _ in range(workers)]
        self._jobs: asyncio.Queue[_Job] = asyncio.Queue()
        self._benched_until: dict[str, float] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for worker in self._workers:
                tasks.create_task(self._work(worker))

    @property
    def backlog(self) -> float:
        """The questions that are waiting, for each process."""
        return self._jobs.qsize() / len(self._workers)

    async def think(self, game: str, sight: Json, level: Level = "normal") -> str | Choice | None:
        """`sight` has the fields of a Sight, but for `random`. Raises BrainFault."""
        job = _Job(game, level, sight, asyncio.get_running_loop().create_future())
        self._jobs.put_nowait(job)
        reply = await job.reply
        if "fault" in reply:
            raise BrainFault(reply["fault"])
        return Choice(**reply) if "after_ms" in reply else reply["move"]

    async def _work(self, worker: "_Worker") -> None:
        try:
            while True:
                job = await self._next_job(worker)
                if not job.reply.cancelled():
                    reply = await self._reply(worker, job)
                    if not job.reply.cancelled():
                        job.reply.set_result(reply)
        finally:
            await worker.stop()

    async def _next_job(self, worker: "_Worker") -> _Job:
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_S):
                return await self._jobs.get()
        await worker.stop()
        return await self._jobs.get()

    async def _reply(self, worker: "_Worker", job: _Job) -> Json:
        if time.monotonic() < self._benched_until.get(job.game, 0):
            return {"fault": "it hung a moment ago"}
        try:
            return await worker.ask({"game": job.game, "level": job.level, "sight": job.sight})
        except TimeoutError:
            self._benched_until[job.game] = time.monotonic() + BENCH_S
            fault = f"it gave no answer in {THINK_LIMIT_S} s"
        except (OSError, ValueError):
            fault = "its process ended"
        await worker.stop()
        return {"fault": fault}


class _Worker:
    """One process, started when it is first asked."""

    def __init__(self, modules: Path | None, niceness: int) -> None:
        self._arguments = [str(niceness), str(modules)] if modules else [str(niceness)]
        self._process: asyncio.subprocess.Process | None = None

    async def ask(self, question: Json) -> Json:
        if not self._process or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", str(_WORKER), str(THINK_LIMIT_S), *self._arguments),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the hall, which then stops its workers
            )
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        stdin.write(orjson.dumps(question) + b"\n")
        # An empty line says that the game is loaded, which is not thinking and can take longer.
        async with asyncio.timeout(START_LIMIT_S):
            await stdout.readline()
        async with asyncio.timeout(THINK_LIMIT_S):
            reply: Json = orjson.loads(await stdout.readline())
        return reply

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
