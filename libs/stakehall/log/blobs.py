"""A service's saved projection, in the object store. It only shortens a start, so losing it is harmless."""

import asyncio
from typing import Generic

import structlog
from nats.errors import Error as NatsError
from nats.js.errors import NotFoundError
from nats.js.object_store import ObjectStore

from stakehall.events.base import Unreadable
from stakehall.log.buckets import V
from stakehall.log.faults import describe
from stakehall.log.link import Link

_NAME = "latest"
_PATIENCE_S = 20
_log = structlog.get_logger()


class Blobs(Generic[V]):
    def __init__(self, link: Link, bucket: str, kind: type[V]) -> None:
        self._link = link
        self._bucket = bucket
        self._kind = kind
        self._saving: asyncio.Task[None] | None = None

    async def load(self) -> V | None:
        try:
            async with asyncio.timeout(_PATIENCE_S):
                store = await self._link.client.jetstream().object_store(self._bucket)
                return self._kind.decode((await store.get(_NAME)).data or b"")
        except NotFoundError:
            return None
        except (NatsError, TimeoutError, Unreadable) as error:
            _log.warning("starting from the log alone", bucket=self._bucket, error=describe(error))
            return None

    def save(self, value: V) -> None:
        """In the background, and not at all while an earlier one is being saved."""
        if not self._saving or self._saving.done():
            self._saving = asyncio.create_task(self._put(value.encode()))

    async def _put(self, data: bytes) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_S):
                await (await self._store()).put(_NAME, data)
        except (NatsError, TimeoutError) as error:
            _log.warning("a projection was not saved", bucket=self._bucket, error=describe(error))

    async def _store(self) -> ObjectStore:
        jetstream = self._link.client.jetstream()
        try:
            return await jetstream.object_store(self._bucket)
        except NotFoundError:
            return await jetstream.create_object_store(self._bucket, replicas=self._link.replicas)
