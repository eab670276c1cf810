"""A small bucket, kept whole in memory."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Generic

import structlog

from stakehall.log.buckets import Bucket, V
from stakehall.log.reading import follow, read
from stakehall.log.streams import Stored, unfinished
from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import Unavailable

_RETRY_S = 0.25
_CATCH_UP_S = 10
_log = structlog.get_logger()


class Mirror(Generic[V]):
    """The bucket's values must not expire. One that has not been made yet counts as empty."""

    def __init__(self, bucket: Bucket[V], on_change: Callable[[str, V | None], object]) -> None:
        self.bucket = bucket
        self.values: dict[str, V] = {}
        self.loaded = asyncio.Event()
        self._on_change = on_change
        self._revision = 0
        self._news = asyncio.Event()

    async def run(self) -> None:
        stream = self.bucket.stream
        while not await self._load():  # noqa: ASYNC110
            await asyncio.sleep(_RETRY_S)
        self.loaded.set()
        async with aclosing(follow(stream, stream.subjects, self._revision)) as batches:
            async for messages in batches:
                self._take(messages)

    async def catch_up(self) -> None:
        """Waits until it holds everything that has been written so far."""
        end = await self.bucket.stream.end()
        try:
            async with asyncio.timeout(_CATCH_UP_S):
                while self._revision < end:
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise Unavailable("the hall's store is catching up; try again") from None

    async def _load(self) -> bool:
        stream = self.bucket.stream
        await stream.link.ready()
        with suppress(Unavailable):
            if unfinished(await stream.info()):
                return False
            async with aclosing(read(stream, stream.subjects, self._revision, await stream.end())) as batches:
                async for messages in batches:
                    self._take(messages)
            return True
        return False

    def _take(self, messages: list[Stored]) -> None:
        for stored in messages:
            self._revision = stored.seq
            try:
                key, value = self.bucket.item_in(stored)
            except Unreadable as error:
                _log.error("a stored value cannot be read", bucket=self.bucket.stream.name, error=str(error))
                continue
            if value:
                self.values[key] = value
            else:
                self.values.pop(key, None)
            self._on_change(key, value)
        self._news.set()
