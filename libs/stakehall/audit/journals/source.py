"""Where journals are read from: a hall's NATS, or anything else that holds their messages."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from functools import cache, partial
from typing import Any, NamedTuple, Self

from stakehall.messages.records.pages import Damaged, Mark, Page
from stakehall.messages.records.registry import ACCOUNTS, REGISTRIES, RegistryEntry
from stakehall.store import layout
from stakehall.store.journal import SUBJECT_PREFIX, Journal, marks
from stakehall.store.registry import RegistryReader, names_in
from stakehall.store.streams import Stored, patiently
from stakehall.transport.connection import Connection

CONNECT_WAIT_S = 10
ANSWER_WAIT_S = 10
PATIENCE_S = 120
"""How long a store that is slow or away is waited for, each time."""


class Extent(NamedTuple):
    end: int = 0
    """The last sequence number."""
    size: int = 0
    """In bytes."""


class JournalSource(ABC):
    """An audit in several processes pickles it, and each of them has it `opened`."""

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        yield self

    @abstractmethod
    async def journals(self) -> list[str]: ...

    @abstractmethod
    async def marks(self) -> dict[str, Mark]:
        """By journal."""

    @abstractmethod
    async def extent(self, journal: str) -> Extent:
        """Zeros for a journal that does not exist."""

    @abstractmethod
    def messages(self, journal: str, after: int, until: int) -> AsyncGenerator[list[Stored], None]:
        """Those between two sequence numbers, strays included. Close the generator with `aclosing`."""

    async def page(self, journal: str, n: int) -> Page | None:
        """Unchecked. None if the journal has no such page."""
        async with aclosing(self.messages(journal, n - 1, n)) as batches:
            found = [each async for messages in batches for each in messages]
        return Page.parse(journal, n, found[0].data) if found else None

    async def entries(self, journal: str) -> dict[str, RegistryEntry]:
        """A registry's present entries by key, with the parts that are kept beside it. Raises Damaged."""
        return {}

    async def names(self) -> dict[str, str]:
        """Each account's present name, by its id."""
        return names_in(await self.entries(ACCOUNTS))


class NatsJournals(JournalSource):
    connection: Connection
    """While it is `opened`."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect

    def __getstate__(self) -> dict[str, Any]:
        return {"_connect": self._connect}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        self.connection = self._connect()
        self.connection.store_timeout_s = ANSWER_WAIT_S
        self._journal = cache(partial(Journal, self.connection))
        async with self.connection.running():
            await self.connection.ready(CONNECT_WAIT_S)
            yield self

    async def streams(self) -> dict[str, list[str]]:
        """All that the store has, each with its subjects."""
        return await patiently(partial(layout.stream_subjects, self.connection), PATIENCE_S)

    async def journals(self) -> list[str]:
        subjects = (subject for each in (await self.streams()).values() for subject in each)
        return [each.removeprefix(SUBJECT_PREFIX) for each in subjects if each.startswith(SUBJECT_PREFIX)]

    async def marks(self) -> dict[str, Mark]:
        """Asked for one by one as well, since a mark that is replaced during a listing is not in it."""
        bucket = marks(self.connection)
        found = await patiently(bucket.items, PATIENCE_S)
        if await patiently(bucket.stream.info, PATIENCE_S):
            for journal in set(await self.journals()) - found.keys():
                if mark := await patiently(partial(bucket.get, journal), PATIENCE_S):
                    found[journal] = mark
        return found

    async def extent(self, journal: str) -> Extent:
        stored = Journal(self.connection, journal)
        if not (info := await patiently(stored.stream.info, PATIENCE_S)):
            return Extent()
        if info.state.first_seq > 1:
            await stored.archived.segments.read_on(PATIENCE_S)
        archived = sum(segment.header.page_bytes for segment in stored.archived.segments.all())
        return Extent(info.state.last_seq, info.state.bytes + archived)

    def messages(self, journal: str, after: int, until: int) -> AsyncGenerator[list[Stored], None]:
        return self._journal(journal).messages(after, until, PATIENCE_S)

    async def page(self, journal: str, n: int) -> Page | None:
        return await patiently(partial(self._journal(journal).page, n), ANSWER_WAIT_S)

    async def entries(self, journal: str) -> dict[str, RegistryEntry]:
        if journal not in REGISTRIES:
            return {}
        reader = RegistryReader(self.connection, journal)
        is_written = (await self.extent(journal)).end
        if is_written and reader.has_parts and not await patiently(reader.parts.info, PATIENCE_S):
            raise Damaged(journal, f"the stream {reader.parts.name} is missing")
        await reader.read_on(PATIENCE_S)
        return reader.entries()
