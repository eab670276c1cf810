"""Keeps two migrations or repairs off one store. Each deletes streams that the other may be counting on."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from stakehall.messages.base import Versioned
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.buckets import Bucket
from stakehall.store.management import delete_stream
from stakehall.store.streams import Conflict
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import stop_task

LAPSES_S = 10
"""After its holder has died."""

_KEY = "holder"
_PATIENCE_S = LAPSES_S + 2
_RETRY_S = 0.25


class StoreLock:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._bucket = Bucket(connection, "REBUILDING", Versioned, keep_ms=LAPSES_S * 1000, in_memory=True)
        self._revision = 0
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def held(self) -> AsyncIterator["StoreLock"]:
        await self._bucket.stream.ensure()
        await self._take()
        renewing = asyncio.create_task(self._keep())
        try:
            yield self
        finally:
            async with self._turn:
                await stop_task(renewing)
            with suppress(Unavailable):
                await self._bucket.delete(_KEY, self._revision)

    async def confirm(self) -> None:
        """Raises Unavailable unless the lock has been held all along. Call it before deleting anything."""
        async with self._turn:
            try:
                self._revision = await self._bucket.put(_KEY, Versioned(), self._revision)
            except Conflict:
                raise Unavailable("this command was held up, and has lost its lock; run it again") from None

    async def delete_streams(self, names: list[str]) -> None:
        for name in names:
            await self.confirm()
            await delete_stream(self.connection, name)

    async def _take(self) -> None:
        give_up_at = time.monotonic() + _PATIENCE_S
        while time.monotonic() < give_up_at:
            holder, revision = await self._bucket.entry(_KEY)
            with suppress(Conflict):
                if not holder:
                    self._revision = await self._bucket.put(_KEY, Versioned(), revision)
                    return
            await asyncio.sleep(_RETRY_S)
        raise Refusal("forbidden", "another migration or repair is at work on this store; wait for it to end")

    async def _keep(self) -> None:
        while True:
            await asyncio.sleep(LAPSES_S / 10)
            with suppress(Unavailable):
                await self.confirm()
