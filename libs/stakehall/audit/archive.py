"""What an auditor reads: a hall's stored messages, wherever they are kept."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from typing import Any, Self

from stakehall.audit.cut import MATCHES, Cut
from stakehall.events.base import Head, Unreadable
from stakehall.events.commits import Commit, commit_subject
from stakehall.events.names import MATCH_ID, partition_of
from stakehall.events.refusals import Refusal
from stakehall.log import Link, Stored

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

    async def commits(self, match: str) -> AsyncGenerator[tuple[Commit, bytes], None]:
        """One log as any reader takes it. Raises Unreadable at a break, and Refusal if there is none."""
        head = Head()
        if MATCH_ID.fullmatch(match):
            async with aclosing(
                self.messages(f"{MATCHES}{partition_of(match)}", commit_subject(match))
            ) as log:
                async for stored in log:
                    try:
                        follows = head.is_followed_by(commit := Commit.decode(stored.data))
                    except Unreadable as error:
                        raise Unreadable(f"match {match}, commit {head.n + 1}: {error}") from None
                    if follows:
                        head = head.after(stored.data)
                        yield commit, stored.data
        if not head.n:
            raise Refusal("not_found", f"there is no match {match}; `stakehall matches` lists them")


class HallArchive(Archive):
    """A hall's store, as of the moment when this is first opened."""

    _link: Link

    def __init__(self, connect: Callable[[], Link]) -> None:
        self.cut: Cut | None = None
        self._connect = connect

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_link"}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        self._link = self._connect()
        async with self._link.running():
            await self._link.ready(CONNECT_WAIT_S)
            self.cut = self.cut or await Cut.take(self._link)
            self.sizes = self.cut.ends
            yield self

    def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        if not self.cut:
            raise RuntimeError("an archive is read inside `opened`")
        return self.cut.read(self._link, stream, subject)
