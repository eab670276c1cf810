"""The repaired store, kept in a stream of its own until it has replaced the damaged one.

Nothing is deleted before the image is whole. From then on a repair that is killed needs only the image.
Its pages are compressed, since NATS may have no room for those that were archived.
"""

from collections import defaultdict
from contextlib import aclosing

import zstandard

from stakehall.format1.registries import Entries
from stakehall.messages.records.registry import REGISTRIES
from stakehall.rebuild.lock import StoreLock
from stakehall.rebuild.pages import PAGE_BYTES, JournalFiller
from stakehall.store.archive.overflow import Overflow
from stakehall.store.layout import journal_streams
from stakehall.store.registry import decode_entry, write_entries
from stakehall.store.streams import Stream

_PREFIX = "stakehall.repaired."
_PAGE, _ENTRIES, _WHOLE = f"{_PREFIX}page.", f"{_PREFIX}entries.", f"{_PREFIX}whole"


class RepairedImage:
    def __init__(self, lock: StoreLock) -> None:
        self._lock = lock
        self._stream = Stream(lock.connection, "REPAIRED", f"{_PREFIX}>")

    async def is_whole(self) -> bool:
        return bool(await self._stream.info() and await self._stream.last(_WHOLE))

    async def begin(self) -> None:
        await self.delete()
        await self._stream.ensure()

    async def add_page(self, journal: str, page: bytes) -> None:
        await self._stream.append(_PAGE + journal, zstandard.compress(page))

    async def add_entries(self, registry: str, entries: Entries) -> None:
        lines = bytearray()
        for count, (key, entry) in enumerate(entries.items(), 1):
            lines += b"%b %b\n" % (key.encode(), entry.encode())
            if len(lines) >= PAGE_BYTES or count == len(entries):
                await self._stream.append(_ENTRIES + registry, bytes(lines))
                lines.clear()

    async def finish(self) -> None:
        await self._lock.confirm()
        await self._stream.append(_WHOLE, b"")

    async def replace_store(self, overflow: Overflow | None) -> None:
        connection = self._lock.connection
        await self._lock.delete_streams(await journal_streams(connection))
        filler = JournalFiller(connection)
        registries: dict[str, Entries] = defaultdict(dict)
        async with aclosing(self._stream.read()) as batches:
            async for messages in batches:
                for stored in messages:
                    if stored.subject.startswith(_PAGE):
                        name, page = stored.subject.removeprefix(_PAGE), zstandard.decompress(stored.data)
                        await filler.store(name, page)
                        if overflow:
                            await overflow.note_added(filler.journals[name], len(page))
                        continue
                    for line in stored.data.splitlines():
                        key, data = line.split(b" ", 1)
                        registries[stored.subject.removeprefix(_ENTRIES)][key.decode()] = decode_entry(
                            key.decode(), data
                        )
        await filler.mark()
        for name in REGISTRIES:
            await write_entries(connection, name, registries[name])

    async def delete(self) -> None:
        await self._lock.delete_streams([self._stream.name])
