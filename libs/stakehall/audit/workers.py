"""Checking partitions side by side, a process for each core."""

import asyncio
import gc
import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import uvloop

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import Evidence
from stakehall.audit.findings import Tally
from stakehall.audit.partitions import PartitionCheck, PartitionShare
from stakehall.audit.tournaments.every import check_tournaments
from stakehall.engine import Catalog
from stakehall.messages.refusals import Unavailable

_POLL_S = 0.25


@dataclass(frozen=True)
class Job:
    evidence: Evidence
    modules: Path | None
    scratch: Path
    share: PartitionShare | None
    """None for all that the evidence holds besides the ledger and the partitions."""

    async def run(self, advance: Callable[[int], None]) -> Tally:
        with closing(DiskIndex(self.scratch)) as scratch:
            if self.share is None:
                await self.evidence.check_rest(scratch, tally := Tally())
                await check_tournaments(self.evidence, scratch, tally)
                return tally
            check = PartitionCheck(self.share, _catalog(self.modules), scratch)
            return await check.run(self.evidence, advance)


class Workers:
    """They start at once, so that they are ready by the time that there is work.

    Each has a pipe of its own and shares no lock. A pool can hang when one of its processes is killed.
    """

    def __init__(self, count: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._processes: dict[Connection, BaseProcess] = {}
        for _ in range(count):
            near, far = context.Pipe()
            self._processes[near] = context.Process(target=_serve, args=(far,), daemon=True)
            with _ctrl_c_held_back():
                self._processes[near].start()
            far.close()

    async def run(self, jobs: Sequence[Job], advance: Callable[[int], None]) -> list[Tally]:
        waiting, idle = deque(jobs), list(self._processes)
        busy: dict[Connection, Job] = {}
        tallies: dict[PartitionShare | None, Tally] = {}
        try:
            while waiting or busy:
                while waiting and idle:
                    busy[pipe := idle.pop()] = waiting.popleft()
                    pipe.send(busy[pipe])
                await asyncio.to_thread(wait, list(busy), _POLL_S)
                for pipe in [pipe for pipe in busy if pipe.poll()]:
                    match pipe.recv():
                        case int(count):
                            advance(count)
                        case str(failure):
                            raise Unavailable(failure)
                        case tally:
                            tallies[busy.pop(pipe).share] = tally
                            idle.append(pipe)
        except (EOFError, OSError):
            raise Unavailable("one of the audit's processes has died; try again, or with --jobs 1") from None
        return [tallies[job.share] for job in jobs]

    def close(self) -> None:
        for pipe, process in self._processes.items():
            process.kill()
            process.join()
            pipe.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot reach it while it loads and has yet to ignore it."""
    resource_tracker.ensure_running()  # starting that would let the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@cache
def _catalog(modules: Path | None) -> Catalog:
    return Catalog(modules) if modules else Catalog.bundled()


def _serve(pipe: Connection) -> None:
    """For each job it sends counts of the messages checked, and then a tally or why there is none."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)

    async def work(job: Job) -> Tally | str:
        try:
            async with job.evidence.opened():
                return await job.run(pipe.send)
        except Unavailable as error:
            return error.detail

    with suppress(EOFError, ConnectionError):  # the parent is gone
        while True:
            pipe.send(uvloop.run(work(pipe.recv())))
