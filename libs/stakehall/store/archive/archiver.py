"""Moves one journal's old pages to the archive: write a segment, check it, list it, and only then purge.

It may be killed after any step, and needs no lock. Nothing here deletes or changes a segment.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from stakehall.messages.records.pages import Damaged, Page, PageChain
from stakehall.messages.refusals import Unavailable
from stakehall.store.archive.keys import key_id
from stakehall.store.archive.segments import SEGMENT_BYTES, Segment, SegmentHeader, pack
from stakehall.store.journal import Journal
from stakehall.store.management import empty_stream
from stakehall.store.streams import READ_PATIENCE_S, patiently


@dataclass
class ArchiveTotals:
    segments: int = 0
    pages: int = 0
    page_bytes: int = 0
    bytes: int = 0

    def add(self, segment: Segment) -> None:
        self.segments += 1
        self.pages += segment.header.last - segment.header.first + 1
        self.page_bytes += segment.header.page_bytes
        self.bytes += segment.size


class JournalArchiver:
    def __init__(
        self, journal: Journal, totals: ArchiveTotals, confirm: Callable[[], Awaitable[None]]
    ) -> None:
        """`confirm` raises if the store must not be changed now. `totals` counts what leaves NATS."""
        self.journal = journal
        self._reader = journal.archived
        self._segments = journal.archived.segments
        self._totals = totals
        self._confirm = confirm

    async def check_archive(self) -> None:
        """Raises unless the archive has the latest segment. New ones must not go where the old are not."""
        await self._segments.read_on(READ_PATIENCE_S)
        if latest := self._segments.latest:
            await self._reader.checked_file(latest)

    async def has_work(self, is_old: Callable[[Page], bool]) -> bool:
        """Whether anything but the last page is old."""
        first, last = await self._span()
        if 0 < first <= self._segments.end:
            return True
        async with aclosing(self.journal.stream.read(0, last - 1)) as batches:
            async for messages in batches:
                for stored in messages:
                    if page := Page.parse(self.journal.name, stored.seq, stored.data):
                        return is_old(page)
        return False

    async def move(self, is_old: Callable[[Page], bool], keep_from: int) -> None:
        """Archives the pages up to the first that is not old, or is number `keep_from`."""
        await self._purge_listed()
        while file := await self._next_file(is_old, keep_from):
            segment = Segment.of(file)
            await self._reader.storage.write(segment.name, file)
            await self._check_copy(segment)
            await self._segments.propose(segment)
            await self._purge_listed()

    async def _next_file(self, is_old: Callable[[Page], bool], keep_from: int) -> bytes | None:
        """A page goes in only once the next has shown that it is unchanged. A stray goes in empty."""
        name, latest, after = self.journal.name, self._segments.latest, self._segments.end
        chain = PageChain(name, await self.journal.page(after) if after else None)
        page_before, size = chain.head.hash, 0
        pages: list[Page] = []
        async with aclosing(self.journal.messages(after, keep_from)) as batches:
            async for messages in batches:
                for page in filter(None, (chain.take(each.seq, each.data) for each in messages)):
                    pages.append(page)
                    if size >= SEGMENT_BYTES or not is_old(page):
                        break
                    size += len(page.data)
                else:
                    continue
                break
        if not (by_seq := {page.n: page.data for page in pages[:-1]}):
            return None
        key = self._reader.key(latest)
        header = SegmentHeader(
            journal=name,
            first=after + 1,
            last=pages[-2].n,
            prev=latest.hash if latest else "",
            page_before=page_before,
            last_page=pages[-1].prev,
            key=key_id(self._reader.place.key or ""),
            page_bytes=sum(map(len, by_seq.values())),
            blocks=(),
        )
        stored = [by_seq.get(seq, b"") for seq in range(header.first, header.last + 1)]
        return await asyncio.to_thread(pack, header, key, stored)

    async def _purge_listed(self) -> None:
        """Whoever listed a segment, it is checked here before its pages go."""
        stream = self.journal.stream
        while segment := self._segments.after(max(0, (await self._span())[0] - 1)):
            await self._check_copy(segment)
            if (await self._span())[0] <= segment.header.last:
                await empty_stream(stream.connection, stream.name, segment.header.last + 1)
                self._totals.add(segment)

    async def _check_copy(self, segment: Segment) -> None:
        """Reads it back and opens it. Its pages must lead by their hashes to the next page in NATS."""
        header, name = segment.header, self.journal.name
        file, digest = await self._reader.checked_file(segment), header.page_before
        for block in segment.blocks():
            for seq, data in enumerate(self._reader.unpack(segment, block, file), block.first):
                if page := Page.parse(name, seq, data):
                    if page.prev != digest:
                        raise segment.damage("not a chain of pages")
                    digest = page.head.hash
            await asyncio.sleep(0)
        follower = await self._page_after(header.last)
        await self._confirm()
        if not follower or follower.prev != digest:
            raise Damaged(name, f"the page after the archive's segment {segment.name} is missing or changed")

    async def _page_after(self, seq: int) -> Page | None:
        journal, (_, last) = self.journal, await self._span()
        for n in range(seq + 1, last + 1):
            stored = await patiently(partial(journal.stream.get, n), READ_PATIENCE_S)
            if page := Page.parse(journal.name, n, stored.data) if stored else await journal.page(n):
                return page
        return None

    async def _span(self) -> tuple[int, int]:
        """The first and last sequence numbers that NATS has."""
        if not (info := await patiently(self.journal.stream.info, READ_PATIENCE_S)):
            raise Unavailable(f"the stream {self.journal.stream.name} is gone; try again")
        return info.state.first_seq, info.state.last_seq
