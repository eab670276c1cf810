"""Archivers that run throughout, two at a time, and are often killed."""

import asyncio
import random
import time
from contextlib import suppress

from benchmarks.chaos.witness import Witness
from deploy.local.cluster import STAKEHALL, Cluster
from stakehall.messages.refusals import Unavailable
from stakehall.store.archive.listing import SEGMENTS
from stakehall.store.archive.state import archive_state
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

LIVES_S = ((1, 6), (3, 90))
"""For each archiver, the least and most time until it is killed."""
PAUSE_S = 20
OLDER_THAN = "2s"


class Archivers:
    def __init__(self, cluster: Cluster, seed: int) -> None:
        self.problems: list[str] = []
        self._cluster = cluster
        self._random = random.Random(f"archivers {seed}")

    async def keep_running(self, connection: Connection, witness: Witness) -> None:
        segments, listed = Stream(connection, SEGMENTS, ""), 0
        while True:
            await asyncio.sleep(self._random.uniform(0.5, 1.5) * PAUSE_S)
            await asyncio.gather(*(self._run(self._random.uniform(*life_s)) for life_s in LIVES_S))
            with suppress(Unavailable):
                if (end := await segments.end()) > listed:
                    listed = end
                    witness.saw("archivings")

    async def finish(self, connection: Connection) -> list[str]:
        """One more, which nothing disturbs. The checks that follow then read nearly all from the archive."""
        began = time.monotonic()
        if told := await self._run(None):
            self.problems.append(f"the last archiver failed: {told}")
        totals, problems = await archive_state(connection)
        print(
            f"{totals.pages:,} pages are archived; the last run took {time.monotonic() - began:.0f} s",
            flush=True,
        )
        return self.problems + problems + ["nothing was archived"] * (not totals.pages)

    async def _run(self, killed_after_s: float | None) -> str:
        """Returns why it failed, if it did. While faults strike it may give up, but never see damage."""
        process = await asyncio.create_subprocess_exec(
            *(*STAKEHALL, "archive", "--older-than", OLDER_THAN),
            env=self._cluster.environment("archiver"),
            cwd=self._cluster.folder,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(killed_after_s):
                    await process.wait()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            told = (await process.communicate())[1].decode()
        if "damaged" in told or "Traceback" in told:
            self.problems.append(f"an archiver said: {told}")
        return (told or f"status {process.returncode}") if process.returncode else ""
