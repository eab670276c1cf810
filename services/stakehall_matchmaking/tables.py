"""The lobby's tables and their logs. Only those with something still to happen stay in memory."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field

from stakehall.log import Blobs, Chain, Lease, Link, layout, read
from stakehall.messages.base import Head, Versioned
from stakehall.messages.records.lobby import Table, TableChange, lobby_subject
from stakehall.messages.refusals import Refusal
from stakehall.service import now_ms
from stakehall_matchmaking.seating import TableStep

SAVE_EVERY = 5000
STANDING_PREFIX = "standing-"

OnChange = Callable[[TableChange, Table | None], None]
"""Given the new record, and the table as it stood before."""


class _Saved(Versioned):
    """Every live table is one of these, or has a record after `seq`."""

    seq: int
    tables: list[str]


@dataclass
class Slot:
    """One table's place in memory. Take it with `Tables.locked`."""

    id: str
    chain: Chain[TableChange]
    last: TableChange | None = None
    is_current: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    may_be_live: bool = False
    """True also after an append whose outcome is unknown."""

    @property
    def table(self) -> Table:
        if not self.last:
            raise Refusal("not_found", "there is no such table", cause="no_such_table")
        return self.last.table


class Tables:
    def __init__(self, link: Link, lease: Lease, on_change: OnChange) -> None:
        self.slots: dict[str, Slot] = {}
        self._stream = layout.lobby(link)
        self._lease = lease
        self._on_change = on_change
        self._saved = Blobs(link, "LOBBY", _Saved)
        self._saved_seq = 0

    def live(self) -> list[Slot]:
        return [slot for slot in self.slots.values() if slot.last and _is_live(slot.table)]

    async def load(self) -> None:
        await self._stream.ensure()
        end = await self._stream.end()
        saved = await self._saved.load()
        if not saved or saved.seq > end:
            saved = _Saved(seq=0, tables=[])
        self._saved_seq = saved.seq
        live = dict.fromkeys(saved.tables)
        async with aclosing(read(self._stream, self._stream.subjects, saved.seq, end)) as batches:
            async for messages in batches:
                for stored in messages:
                    if stored.is_stray:
                        continue
                    table = TableChange.decode(stored.data).table
                    live[table.id] = None
                    if not _is_live(table):
                        del live[table.id]
        for table_id in live:
            async with self.locked(table_id):
                pass

    @asynccontextmanager
    async def locked(self, table_id: str, *, is_new: bool = False) -> AsyncIterator[Slot]:
        if not (slot := self.slots.get(table_id)):
            slot = self.slots[table_id] = Slot(table_id, self._chain(table_id), is_current=is_new)
        slot.users += 1
        try:
            async with slot.lock:
                if not slot.is_current:
                    slot.chain = self._chain(table_id)
                    self._settle(slot, await _last_record(slot))
                yield slot
        finally:
            slot.users -= 1
            if not slot.users and not slot.may_be_live:
                del self.slots[table_id]

    async def commit(self, slot: Slot, step: TableStep | None) -> None:
        if not step:
            return
        head = slot.chain.head
        record = TableChange(
            n=head.n + 1, at=now_ms(), prev=head.hash, change=step.change, table=step.table, batch=step.batch
        )
        slot.is_current, slot.may_be_live = False, True
        await slot.chain.append(record.encode(), self._lease.is_held)
        self._settle(slot, record)
        if slot.chain.seq - self._saved_seq >= SAVE_EVERY:
            self._saved_seq = slot.chain.seq
            self._saved.save(_Saved(seq=self._saved_seq, tables=list(self.slots)))

    def _settle(self, slot: Slot, last: TableChange | None) -> None:
        is_news = slot.may_be_live and last != slot.last
        before = slot.last.table if slot.last else None
        slot.last, slot.is_current = last, True
        slot.may_be_live = last is not None and _is_live(last.table)
        if last and is_news:
            self._on_change(last, before)

    def _chain(self, table_id: str) -> Chain[TableChange]:
        return Chain(self._stream, lobby_subject(table_id), TableChange)


def _is_live(table: Table) -> bool:
    return table.state in ("open", "starting") or bool(table.standing and table.state == "playing")


async def _last_record(slot: Slot) -> TableChange | None:
    """Reads from the first record that is left, or at a standing table, whose log is long, from the last.

    A table that opens again, as a rematch may, can outlive its first records.
    """
    chain = slot.chain
    if slot.id.startswith(STANDING_PREFIX):
        if last := await chain.stream.last_record(chain.subject):
            await chain.seek(TableChange.decode(last.data).n)
    elif first := await chain.stream.next_record(chain.subject, 0):
        record = TableChange.decode(first.data)
        chain.head, chain.seq = Head(record.n - 1, record.prev), first.seq - 1
    else:
        return None
    return await chain.load()
