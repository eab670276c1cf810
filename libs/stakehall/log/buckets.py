"""A JetStream key-value bucket of typed values."""

from collections.abc import Callable
from contextlib import aclosing
from typing import Generic, TypeVar

from stakehall.log.link import Link
from stakehall.log.reading import read
from stakehall.log.streams import Conflict, Stored, Stream
from stakehall.messages.base import Versioned

V = TypeVar("V", bound=Versioned)

_DELETED = b"KV-Operation: DEL\r\n"
_CHANGE_TRIES = 20


class Bucket(Generic[V]):
    """A key is tokens parted by dots. Make one from a person's text with `names.token`."""

    def __init__(
        self, link: Link, name: str, kind: type[V], *, keep_ms: int = 0, in_memory: bool = False
    ) -> None:
        self._kind = kind
        self._prefix = f"$KV.{name}."
        self.stream = Stream(
            link,
            f"KV_{name}",
            f"{self._prefix}>",
            max_msgs_per_subject=1,
            max_age=keep_ms * 10**6,
            storage="memory" if in_memory else "file",
            allow_rollup_hdrs=True,
            deny_delete=True,
        )

    async def get(self, key: str) -> V | None:
        return (await self.entry(key))[0]

    async def entry(self, key: str) -> tuple[V | None, int]:
        """The value, and the revision to name when replacing it."""
        stored = await self.stream.last(self._prefix + key)
        return (self._value(stored), stored.seq) if stored else (None, 0)

    async def put(self, key: str, value: V, revision: int | None = None) -> int:
        """Gives the new revision. With `revision`, raises Conflict unless that is still the key's."""
        return await self.stream.append(self._prefix + key, value.encode(), revision)

    async def delete(self, key: str, revision: int | None = None) -> None:
        await self.stream.append(self._prefix + key, b"", revision, _DELETED)

    async def change(self, key: str, change: Callable[[V | None], V]) -> V:
        """Replaces a value with what `change` makes of it, trying again if somebody else was quicker."""
        for _ in range(_CHANGE_TRIES):
            value, revision = await self.entry(key)
            changed = change(value)
            try:
                await self.put(key, changed, revision)
            except Conflict:
                continue
            return changed
        raise Conflict

    async def items(self) -> dict[str, V]:
        async with aclosing(read(self.stream, self.stream.subjects)) as batches:
            values = dict([self.item_in(stored) async for messages in batches for stored in messages])
        return {key: value for key, value in values.items() if value}

    def item_in(self, stored: Stored) -> tuple[str, V | None]:
        """The key and value in one message of the bucket's stream."""
        return stored.subject.removeprefix(self._prefix), self._value(stored)

    def _value(self, stored: Stored) -> V | None:
        """A deletion is empty, and so is a stray too. Either has taken the place of the value."""
        return None if stored.is_stray else self._kind.decode(stored.data)
