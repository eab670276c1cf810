"""A service's saved projection, in the object store. It only shortens a start, so losing it is harmless."""

import asyncio
from typing import Generic

import structlog
from nats.errors import Error as NatsError
from nats.js.errors import NotFoundError

from stakehall.log.buckets import V
from stakehall.log.faults import describe
from stakehall.log.link import Link
from stakehall.log.streams import Stream
from stakehall.messages.base import Unreadable

_NAME = "latest"
_PATIENCE_S = 20
_log = structlog.get_logger()


class Blobs(Generic[V]):
    def __init__(self, link: Link, bucket: str, kind: type[V]) -> None:
        self.stream = Stream(link, f"OBJ_{bucket}", f"$O.{bucket}.>", allow_rollup_hdrs=True)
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

    def save(self, value: V) -> bool:
        """Saves in the background. Gives False, and does nothing, while an earlier one is being saved."""
        if self._saving and not self._saving.done():
            return False
        self._saving = asyncio.create_task(self._put(value.encode()))
        return True

    async def _put(self, data: bytes) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_S):
                await self.stream.ensure()
                store = await self._link.client.jetstream().object_store(self._bucket)
                await store.put(_NAME, data)
        except (NatsError, TimeoutError) as error:
            _log.warning("a projection was not saved", bucket=self._bucket, error=describe(error))
