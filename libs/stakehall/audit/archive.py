"""What an auditor reads: a hall's stored messages, wherever they are kept."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Collection
from contextlib import aclosing, asynccontextmanager
from typing import Any, Self, TypeVar

from stakehall.audit.cut import LEDGER, MATCHES, StreamPositions
from stakehall.messages.base import Head, Record, Unreadable
from stakehall.messages.names import MATCH_ID
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.records.ledger import Batch, Entry
from stakehall.store.streams import Stored
from stakehall.transport.connection import Connection

R = TypeVar("R", bound=Record)

CONNECT_WAIT_S = 10


class Archive(ABC):
    """It can be pickled, and `opened` again in another process."""

    sizes: dict[str, int]
    """How many messages each stream holds, at most."""
    is_partial = False
    """Whether it holds the logs of chosen matches only. The ledger is always whole."""
    damage: tuple[str, ...] = ()
    """What is wrong with the container itself."""

    @abstractmethod
    def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        """In stored order, as many at a time as have come. Close the generator with `aclosing`."""

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        yield self

    @property
    def partitions(self) -> list[int]:
        return sorted(int(name.removeprefix(MATCHES)) for name in self.sizes if name.startswith(MATCHES))

    async def messages(self, stream: str, subject: str | None = None) -> AsyncGenerator[Stored, None]:
        async with aclosing(self.read(stream, subject)) as batches:
            async for messages in batches:
                for stored in messages:
                    yield stored

    async def entries(self, mentioning: str = "") -> AsyncGenerator[Entry, None]:
        """The ledger as any reader takes it. With `mentioning`, only batches that hold that text are read."""
        head, text = Head(), mentioning.encode()
        async with aclosing(self.messages(LEDGER)) as ledger:
            async for stored in ledger:
                if batch := _next_record(
                    Batch if text in stored.data else Record, stored, head, "ledger batch"
                ):
                    head = head.after(stored.data)
                    for entry in batch.entries if isinstance(batch, Batch) else ():
                        yield entry

    async def commits(self, matches: Collection[str]) -> AsyncGenerator[tuple[str, Commit, bytes], None]:
        """These logs as any reader takes them, interleaved. Raises Unreadable at a break."""
        heads = {commit_subject(match): Head() for match in matches if MATCH_ID.fullmatch(match)}
        subject = next(iter(heads)) if len(heads) == 1 else None
        for partition in sorted({int(each.split(".")[1]) for each in heads}):
            async with aclosing(self.messages(f"{MATCHES}{partition}", subject)) as messages:
                async for stored in messages:
                    match, head = stored.subject.rpartition(".")[2], heads.get(stored.subject)
                    if head and (commit := _next_record(Commit, stored, head, f"match {match}, commit")):
                        heads[stored.subject] = head.after(stored.data)
                        yield match, commit, stored.data


class HallArchive(Archive):
    """A hall's store, as of the moment when this is first opened."""

    _connection: Connection

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self.cut: StreamPositions | None = None
        self._connect = connect

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_connection"}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        self._connection = self._connect()
        async with self._connection.running():
            await self._connection.ready(CONNECT_WAIT_S)
            self.cut = self.cut or await StreamPositions.take(self._connection)
            self.sizes = self.cut.ends
            yield self

    def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        if not self.cut:
            raise RuntimeError("an archive is read inside `opened`")
        return self.cut.read(self._connection, stream, subject)


def _next_record(kind: type[R], stored: Stored, head: Head, place: str) -> R | None:
    """None for a stray, or if it lost its place to an earlier one."""
    if stored.is_stray:
        return None
    try:
        record = kind.decode(stored.data)
        return record if head.is_followed_by(record) else None
    except Unreadable as error:
        raise Unreadable(f"{place} {head.n + 1}: {error}; `stakehall audit` says more") from None
