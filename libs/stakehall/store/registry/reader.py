"""Reads a registry into memory, and checks that nothing in it is missing or changed."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar, cast

from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records.accounts import Account, ErasedAccount, LinkRenewal, Login, SignUpCode
from stakehall.messages.records.admin import AdminLogin, AdminPassword, Ban, Edits, TrailLine
from stakehall.messages.records.hall_keys import HallKeys
from stakehall.messages.records.pages import Damaged, Page
from stakehall.messages.records.registry import (
    FENCE_KEY,
    SETTINGS,
    ErasablePart,
    LastRecords,
    PartAddress,
    RegistryEntry,
    RegistryRecord,
)
from stakehall.messages.records.web_push import PushSubscription, VapidKey
from stakehall.store.journal import Journal
from stakehall.store.streams import READ_PATIENCE_S, Stream, patiently
from stakehall.transport.connection import Connection

E = TypeVar("E", bound=RegistryEntry)

KINDS: dict[str, type[RegistryEntry]] = {
    kind.kind: kind
    for kind in (
        Edits,
        Account,
        ErasedAccount,
        Login,
        SignUpCode,
        LinkRenewal,
        AdminPassword,
        AdminLogin,
        Ban,
        TrailLine,
        VapidKey,
        HallKeys,
        PushSubscription,
    )
}
"""An entry of another kind, which a later release wrote, is left alone."""

_FETCHED_ONE_BY_ONE = 16


class RegistryReader:
    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        self.journal = Journal(connection, name)
        self.parts = Stream(connection, f"ERASABLE_{name.upper()}", f"erasable.{name}")
        self.has_parts = name != SETTINGS
        self.streams = [self.journal.stream, self.parts] if self.has_parts else [self.journal.stream]
        self.addresses: dict[str, PartAddress] = {}
        """Of each entry's erasable part, by key."""
        self.fence = 0
        self._entries: dict[str, dict[str, RegistryEntry]] = defaultdict(dict)
        self._followers: dict[str, list[Callable[[str, Any, Any], object]]] = defaultdict(list)
        self._unapplied: dict[str, RegistryRecord] = {}
        self._is_mark_checked = False

    def of(self, kind: type[E]) -> Mapping[str, E]:
        """A live view, by id."""
        return cast(Mapping[str, E], self._entries[kind.kind])

    def entry(self, key: str) -> RegistryEntry | None:
        kind, _, entry_id = key.partition(".")
        return self._entries[kind].get(entry_id)

    def entries(self) -> dict[str, RegistryEntry]:
        """By key."""
        return {
            entry.key(entry_id): entry for some in self._entries.values() for entry_id, entry in some.items()
        }

    def size(self) -> int:
        return sum(map(len, self._entries.values()))

    def last_records(self) -> LastRecords:
        records = {
            key: RegistryRecord(value=entry.split()[0], erasable=self.addresses.get(key))
            for key, entry in self.entries().items()
        }
        return LastRecords(
            records=records | {FENCE_KEY: RegistryRecord(erasable=PartAddress(seq=self.fence, hash=""))}
        )

    def go_on_from(self, page: Page, last: LastRecords) -> None:
        """Takes these records in place of the journal up to a page. Call it before anything is read."""
        self.journal.go_on_from(page)
        self._unapplied = dict(last.records)

    def follow(self, kind: type[E], on_change: Callable[[str, E | None, E | None], object]) -> None:
        """From now on, passes on the id, the old entry and the new one of each change."""
        self._followers[kind.kind].append(on_change)

    async def ensure(self) -> None:
        await self.journal.ensure()
        if self.has_parts:
            await self.parts.ensure()

    async def read_on(self, patience_s: float = READ_PATIENCE_S) -> None:
        """Applies all that has been stored since the last call, or none of it. Raises Damaged."""
        try:
            if not self._is_mark_checked:
                await self.journal.checked_mark(patience_s)
                self._is_mark_checked = True
            entries = await self._read_entries(patience_s)
        except (Damaged, NewerFormat):
            raise
        except Unreadable as error:
            raise Damaged(self.name, f"in a page up to {self.journal.chain.seq}, {error}") from None
        records, self._unapplied = self._unapplied, {}
        for key, record in records.items():
            self.apply(key, entries.get(key), record.erasable)

    def apply(self, key: str, entry: RegistryEntry | None, address: PartAddress | None) -> None:
        """Takes in one stored change."""
        if key == FENCE_KEY:
            self.fence = max(self.fence, address.seq if address else 0)
            return
        kind, _, entry_id = key.partition(".")
        old = self._entries[kind].pop(entry_id, None)
        self.addresses.pop(key, None)
        if entry:
            self._entries[kind][entry_id] = entry
        if address:
            self.addresses[key] = address
        for on_change in self._followers[kind] if old or entry else ():
            on_change(entry_id, old, entry)

    async def _read_entries(self, patience_s: float) -> dict[str, RegistryEntry]:
        """A part may be gone because its entry has just changed again, so the journal is then read on."""
        parts: dict[int, bytes] = {}
        missing: dict[str, PartAddress] = {}
        while True:
            await self._read_records(patience_s)
            wanted = {
                key: record.erasable
                for key, record in self._unapplied.items()
                if record.erasable and key != FENCE_KEY
            }
            lost = [key for key, address in missing.items() if wanted.get(key) == address]
            if lost and not await self.parts.may_turn_up(missing[lost[0]].seq):
                raise Damaged(self.name, f"{len(lost)} of its entries are missing or changed")
            parts |= await self._fetch({each.seq for each in wanted.values()} - parts.keys(), patience_s)
            missing = {
                key: address
                for key, address in wanted.items()
                if address != PartAddress.of(address.seq, parts.get(address.seq, b""))
            }
            if not missing:
                break
        return {
            key: kind.join(
                record.value, ErasablePart.decode(parts[wanted[key].seq]).fields if key in wanted else {}
            )
            for key, record in self._unapplied.items()
            if record.value is not None and (kind := KINDS.get(key.partition(".")[0]))
        }

    async def _read_records(self, patience_s: float) -> None:
        stream, written = self.journal.stream, self.journal.chain.head.n
        while (end := await patiently(stream.end, patience_s)) < written:
            if not await stream.may_turn_up(written):
                raise Damaged(self.name, f"it was written up to page {written}, and now ends at {end}")
        async with aclosing(self.journal.read_on(end, patience_s)) as batches:
            async for pages in batches:
                for page in pages:
                    for line in page.records():
                        self._unapplied[line.key] = record = RegistryRecord.decode(line.data)
                        if record.value is None and line.key != FENCE_KEY and not self._knows(line.key):
                            del self._unapplied[line.key]

    def _knows(self, key: str) -> bool:
        return key in self.addresses or self.entry(key) is not None

    async def _fetch(self, seqs: set[int], patience_s: float) -> dict[int, bytes]:
        if len(seqs) <= _FETCHED_ONE_BY_ONE:
            found = await asyncio.gather(
                *(patiently(partial(self.parts.get, seq), patience_s) for seq in seqs)
            )
            return {each.seq: each.data for each in found if each}
        async with aclosing(self.parts.read(min(seqs) - 1, max(seqs), patience_s=patience_s)) as batches:
            return {
                each.seq: each.data async for messages in batches for each in messages if each.seq in seqs
            }
