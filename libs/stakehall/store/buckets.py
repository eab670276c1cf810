"""A key-value bucket of typed values. A stray message can erase a key, so keep here only what may be lost."""

from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Generic, TypeVar

from nats.js import api

from stakehall.messages.base import NewerFormat, Unreadable, Versioned
from stakehall.store.streams import Conflict, Stored, Stream
from stakehall.transport.connection import Connection

V = TypeVar("V", bound=Versioned)

_CHANGE_TRIES = 20


class Bucket(Generic[V]):
    """A key is tokens parted by dots. Make one from a person's text with `names.token`."""

    def __init__(
        self, connection: Connection, name: str, kind: type[V], *, keep_ms: int = 0, in_memory: bool = False
    ) -> None:
        self._kind = kind
        self._prefix = f"$KV.{name}."
        self.stream = Stream(
            connection,
            f"KV_{name}",
            f"{self._prefix}>",
            max_msgs_per_subject=1,
            max_age=keep_ms / 1000,
            storage=api.StorageType.MEMORY if in_memory else api.StorageType.FILE,
        )

    async def get(self, key: str) -> V | None:
        return (await self.entry(key))[0]

    async def entry(self, key: str) -> tuple[V | None, int]:
        """The value, and the revision to name when replacing it."""
        stored = await self.stream.last(self._prefix + key)
        return (self._value(stored), stored.seq) if stored else (None, 0)

    async def put(self, key: str, value: V | None, revision: int | None = None) -> int:
        """Returns the new revision. With `revision`, raises Conflict unless that is still the key's."""
        headers = (
            None if revision is None else {api.Header.EXPECTED_LAST_SUBJECT_SEQUENCE.value: str(revision)}
        )
        return await self.stream.append(self._prefix + key, value.encode() if value else b"", headers)

    async def delete(self, key: str, revision: int | None = None) -> None:
        await self.put(key, None, revision)

    async def change(self, key: str, change: Callable[[V | None], V]) -> V:
        """Replaces a value with what `change` makes of it, trying again if somebody else was quicker."""
        for _ in range(_CHANGE_TRIES):
            value, revision = await self.entry(key)
            with suppress(Conflict):
                await self.put(key, changed := change(value), revision)
                return changed
        raise Conflict

    async def items(self) -> dict[str, V]:
        async with aclosing(self.stream.read()) as batches:
            values = dict([self.item_in(stored) async for messages in batches for stored in messages])
        return {key: value for key, value in values.items() if value}

    def item_in(self, stored: Stored) -> tuple[str, V | None]:
        """The key and value in one message of the bucket's stream."""
        return stored.subject.removeprefix(self._prefix), self._value(stored)

    def _value(self, stored: Stored) -> V | None:
        """None for a deletion, which is empty, and for a stray."""
        try:
            return self._kind.decode(stored.data) if stored.data.startswith(b'{"v":') else None
        except NewerFormat:
            raise
        except Unreadable:
            return None
