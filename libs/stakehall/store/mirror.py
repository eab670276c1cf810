"""A small bucket, kept whole in memory."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Generic

from stakehall.messages.refusals import Unavailable
from stakehall.store.buckets import Bucket, V


class Mirror(Generic[V]):
    def __init__(self, bucket: Bucket[V], on_change: Callable[[str, V | None], object]) -> None:
        self.bucket = bucket
        self.values: dict[str, V] = {}
        self.loaded = asyncio.Event()
        self._on_change = on_change
        self._revision = 0
        self._lock = asyncio.Lock()

    async def run(self) -> None:
        while True:
            await self.bucket.stream.connection.ready()
            with suppress(Unavailable):
                await self.catch_up()
                self.loaded.set()
            await asyncio.sleep(0.25)

    async def catch_up(self) -> None:
        async with self._lock, aclosing(self.bucket.stream.read(self._revision, patience_s=1)) as batches:
            async for messages in batches:
                for stored in messages:
                    self._revision = stored.seq
                    key, value = self.bucket.item_in(stored)
                    if value:
                        self.values[key] = value
                    else:
                        self.values.pop(key, None)
                    self._on_change(key, value)
