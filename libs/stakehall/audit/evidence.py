"""What an auditor reads: requests, ledger batches, commits and the admin's trail, as streams of messages."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Mapping
from contextlib import aclosing, asynccontextmanager
from typing import Self, TypeVar

import orjson

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Tally
from stakehall.audit.names import PlayerNames
from stakehall.messages.base import Head, Record, Unreadable
from stakehall.messages.names import MATCH_ID
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.records.ledger import Batch, Entry
from stakehall.store.streams import Stored

R = TypeVar("R", bound=Record)

STAKES = "STAKES"
LEDGER = "LEDGER"
TRAIL = "TRAIL"
TOURNAMENTS = "TOURNAMENTS"
MATCHES = "MATCHES_"
"""With a partition's number."""


class Evidence(ABC):
    """Journals, an export or a store of format 1. Another process can have a pickled copy `opened`."""

    sizes: dict[str, int]
    """How many messages each stream holds, roughly. An empty stream may be left out."""
    is_partial = False
    """Whether it holds the logs of chosen matches only. The ledger is always whole."""
    left_out: Mapping[str, int] = {}
    """For each match or room whose live secrets it lacks, the first commit that is left out."""
    damage: tuple[str, ...] = ()
    """What is wrong with the container itself."""

    @abstractmethod
    def read(self, stream: str, subject: str | None = None) -> AsyncGenerator[list[Stored], None]:
        """In stored order, as many at a time as have come. Close the generator with `aclosing`."""

    async def names(self) -> PlayerNames:
        """Raises Unreadable."""
        return PlayerNames()

    async def keys(self) -> tuple[str, ...]:
        """The public keys that the hall says it has signed with. Raises Unreadable."""
        return ()

    async def about(self, match: str) -> "Evidence":
        """Evidence whose `commits` and `entries` have all of this match, and perhaps nothing else."""
        return self

    def read_checking(
        self, stream: str, scratch: DiskIndex, tally: Tally
    ) -> AsyncGenerator[list[Stored], None]:
        """Like `read`, and audits whatever is stored around the messages. LEDGER must be read first."""
        return self.read(stream)

    async def check_rest(self, scratch: DiskIndex | None, tally: Tally) -> None:
        """Audits what `read_checking` of no stream does. With no `scratch`, the ledger could not be read."""
        return

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        yield self

    @property
    def partitions(self) -> list[int]:
        return sorted(int(name.removeprefix(MATCHES)) for name in self.sizes if name.startswith(MATCHES))

    def messages(self, stream: str, subject: str | None = None) -> AsyncGenerator[Stored, None]:
        return one_by_one(self.read(stream, subject))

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


async def one_by_one(batches: AsyncGenerator[list[Stored], None]) -> AsyncGenerator[Stored, None]:
    async with aclosing(batches):
        async for messages in batches:
            for stored in messages:
                yield stored


def as_messages(trail: Iterable[TrailLine]) -> list[Stored]:
    """The stream TRAIL."""
    return [Stored(line.n, "trail", line.without_facts()) for line in sorted(trail, key=lambda line: line.n)]


def is_stray(data: bytes) -> bool:
    """Whether a message is no record at all, not even a damaged one. Only format 1 has those in a stream."""
    if data.startswith(b'{"v":'):
        return False
    try:
        fields = orjson.loads(data)
    except ValueError:
        return b'"prev":' not in data
    return not (isinstance(fields, dict) and ("v" in fields or "prev" in fields))


def _next_record(kind: type[R], stored: Stored, head: Head, place: str) -> R | None:
    """None for a stray, or if it lost its place to an earlier one."""
    if is_stray(stored.data):
        return None
    try:
        record = kind.decode(stored.data)
        return record if head.is_followed_by(record) else None
    except Unreadable as error:
        raise Unreadable(f"{place} {head.n + 1}: {error}; `stakehall audit` says more") from None
