"""A core's saved state, in the object store. It only shortens a start, so losing it is harmless."""

import asyncio

import structlog
from nats.js.errors import NotFoundError

from stakehall.messages.base import Head
from stakehall.messages.errors import describe
from stakehall.store.streams import Stream, jetstream, patiently
from stakehall.transport.connection import Connection

_PATIENCE_S = 20
_log = structlog.get_logger()


class SavedProjection:
    def __init__(self, connection: Connection, journal: str) -> None:
        self._bucket = f"SAVED_{journal.partition('.')[0].upper()}"
        self._name = journal
        self.stream = Stream(
            connection, f"OBJ_{self._bucket}", f"$O.{self._bucket}.>", allow_rollup_hdrs=True
        )

    async def load(self) -> tuple[Head, bytes] | None:
        """The page that it was saved at, and the state. nats-py checks it against its digest."""
        try:
            if not await patiently(
                self.stream.info, _PATIENCE_S
            ):  # an election is shorter than a whole replay
                return None
            with jetstream(self.stream.connection) as js:
                async with asyncio.timeout(_PATIENCE_S):
                    try:
                        data = (await (await js.object_store(self._bucket)).get(self._name)).data or b""
                    except NotFoundError:
                        return None
            n, digest, state = data.split(b" ", 2)
            return Head(int(n), digest.decode()), state
        except Exception as error:
            _log.warning("starting from the journal alone", journal=self._name, error=describe(error))
            return None

    async def save(self, head: Head, state: bytes) -> None:
        try:
            with jetstream(self.stream.connection) as js:
                async with asyncio.timeout(_PATIENCE_S):
                    await self.stream.ensure()
                    store = await js.object_store(self._bucket)
                    await store.put(self._name, b"%d %b %b" % (head.n, head.hash.encode(), state))
        except Exception as error:
            _log.warning("a projection was not saved", journal=self._name, error=describe(error))
