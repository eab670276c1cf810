"""Fills an empty stream quickly, keeping each message's place."""

import asyncio

from nats.js import api

from stakehall.messages.refusals import Unavailable
from stakehall.store.streams import Conflict, Stream, jetstream

_PATIENCE_S = 60
_MESSAGES_AT_ONCE = 128
_BYTES_AT_ONCE = 2**20


class StreamFiller:
    """Messages get the sequence numbers 1, 2, 3 and so on. Call `flush` after the last."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.count = 0
        self._waiting: list[tuple[int, str, bytes]] = []
        self._size = 0

    async def add(self, subject: str, data: bytes) -> None:
        self._waiting.append((self.count, subject, data))
        self.count += 1
        self._size += len(data)
        if len(self._waiting) >= _MESSAGES_AT_ONCE or self._size >= _BYTES_AT_ONCE:
            await self.flush()

    async def flush(self) -> None:
        waiting, self._waiting, self._size = self._waiting, [], 0
        outcomes = await asyncio.gather(*(self._append(*each) for each in waiting), return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Conflict):
                raise Unavailable(f"something else is writing to {self.stream.name}; stop it, and try again")
            if outcome:
                raise outcome

    async def _append(self, after: int, subject: str, data: bytes) -> None:
        """In a cluster a compare-and-set waits for the one before it, so the number is checked afterwards."""
        with jetstream(self.stream.connection, _PATIENCE_S) as js:
            receipt: api.PubAck = await js.publish(subject, data)
        if (receipt.stream, receipt.seq) != (self.stream.name, after + 1):
            raise Conflict
