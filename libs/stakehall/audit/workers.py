"""Checking partitions side by side, a process for each core."""

import asyncio
import gc
import multiprocessing
import signal
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import uvloop

from stakehall.audit.archive import Archive
from stakehall.audit.findings import Tally
from stakehall.audit.partitions import PartitionCheck
from stakehall.audit.scratch import Scratch
from stakehall.engine import Catalog
from stakehall.events.refusals import Unavailable

_POLL_S = 0.05
_done: "Synchronized[int]"
"""In a worker: the messages checked by all of them."""


@dataclass(frozen=True)
class Job:
    archive: Archive
    modules: Path | None
    scratch: Path
    partition: int

    async def run(self, advance: Callable[[int], None]) -> Tally:
        with closing(Scratch(self.scratch)) as scratch:
            return await PartitionCheck(self.partition, _catalog(self.modules), scratch).run(
                self.archive, advance
            )


class Workers:
    """They start at once, so that they are ready by the time that there is work."""

    def __init__(self, count: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._done = context.Value("q", 0)
        others = set(multiprocessing.active_children())
        self._pool = context.Pool(count, _start_worker, (self._done,))
        self._processes = set(multiprocessing.active_children()) - others

    async def run(self, jobs: Sequence[Job], advance: Callable[[int], None]) -> list[Tally]:
        tallies, reported = self._pool.map_async(_work, jobs, chunksize=1), 0
        while not tallies.ready():
            if not all(process.is_alive() for process in self._processes):  # a pool would wait for ever
                raise Unavailable("one of the audit's processes was killed; try again, or with --jobs 1")
            await asyncio.sleep(_POLL_S)
            done = self._done.value
            advance(done - reported)
            reported = done
        advance(self._done.value - reported)
        return tallies.get()

    def close(self) -> None:
        self._pool.terminate()


@cache
def _catalog(modules: Path | None) -> Catalog:
    return Catalog(modules) if modules else Catalog.bundled()


def _start_worker(done: "Synchronized[int]") -> None:
    global _done  # noqa: PLW0603 - a shared counter can reach a worker only as it starts
    _done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.freeze()


def _work(job: Job) -> Tally:
    def advance(count: int) -> None:
        with _done.get_lock():
            _done.value += count

    async def run() -> Tally:
        async with job.archive.opened():
            return await job.run(advance)

    try:
        return uvloop.run(run())
    except Unavailable as error:  # its subclasses would not survive the way back
        raise Unavailable(error.detail) from None
