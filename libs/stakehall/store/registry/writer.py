"""Builds a registry's pages, and stores the erasable parts that they name."""

import asyncio
import secrets
from collections.abc import Mapping

from stakehall.engine import Json
from stakehall.messages.records.pages import PageRecord
from stakehall.messages.records.registry import ErasablePart, PartAddress, RegistryEntry, RegistryRecord
from stakehall.store.registry.reader import RegistryReader

EntryChanges = Mapping[str, RegistryEntry | None]
"""By key. None deletes."""


class PageDraft:
    """One page to be. It keeps its parts over a lost race, so that the next try costs only the page."""

    def __init__(self, reader: RegistryReader) -> None:
        self.addresses: dict[str, PartAddress] = {}
        """Those that the latest `lines` name, by key."""
        self.written: list[PartAddress] = []
        self._reader = reader
        self._parts: dict[str, tuple[Json, PartAddress]] = {}

    async def lines(self, changes: EntryChanges) -> list[bytes]:
        """The page's records. The parts that they name are stored first."""
        self.addresses = {}
        return await asyncio.gather(*(self._line(key, entry) for key, entry in changes.items()))

    async def _line(self, key: str, entry: RegistryEntry | None) -> bytes:
        lasting, erasable = entry.split() if entry else (None, {})
        if lasting and erasable:
            self.addresses[key] = await self._address(key, lasting, erasable)
        return PageRecord(
            key, 0, RegistryRecord(value=lasting, erasable=self.addresses.get(key)).encode()
        ).encode()

    async def _address(self, key: str, lasting: Json, erasable: Json) -> PartAddress:
        reader = self._reader
        if (old := reader.entry(key)) and old.split()[1] == erasable:
            return reader.addresses[key]
        if (kept := self._parts.get(key)) and kept[0] == erasable and kept[1].seq > reader.fence:
            return kept[1]
        data = ErasablePart(salt=secrets.token_hex(16), key=key, fields=erasable, lasting=lasting).encode()
        address = PartAddress.of(await reader.parts.append(reader.parts.subjects, data), data)
        self._parts[key] = erasable, address
        self.written.append(address)
        return address
