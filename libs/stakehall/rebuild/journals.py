"""Writes the new journals. The ledger has booked every request, so no sender has one waiting."""

from collections.abc import Iterable

from stakehall.books import chips_into_holds, free_stack_in
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.ledger import BATCH_KEY, Entry
from stakehall.messages.records.notes import (
    BOOKED_KEY,
    ORIGINS_KEY,
    OUTAGE_KEY,
    Booked,
    Origins,
    Outage,
    Receipt,
)
from stakehall.messages.records.pages import FULL_PAGE_BYTES, LEDGER, TOURNAMENTS, is_lobby_journal, share_of
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, match_subject
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.lobby import write_lobby
from stakehall.rebuild.pages import PAGE_BYTES, PagePacker, PageSink
from stakehall.rebuild.records import HallRecords, unhurried
from stakehall.rebuild.tournaments import write_tournaments

_UNRECORDED = """
    SELECT b.batch, entry FROM made JOIN booked b USING (subject, n)
    WHERE subject = ? AND answer IS NULL ORDER BY n
"""
"""The wallet's answers that no commit has recorded."""


async def write_journals(
    ledger: NewLedger, sink: PageSink, *, epoch: int = 0, restored: bool = False
) -> None:
    """Senders' numbers go on from `epoch`. Their pages bear the time of the hall's last sign of life."""
    records = ledger.records
    senders = records.senders
    for partition, sender in enumerate(senders):
        packer = PagePacker(sender, sink, records.at)
        if epoch:
            packer.add(BOOKED_KEY, Booked(through=epoch, receipts=()).encode())
        if is_lobby_journal(sender):
            await write_lobby(ledger, packer, share_of(sender))
        elif sender == TOURNAMENTS:
            await write_tournaments(ledger, packer)
        else:
            await _write_lost_logs(records, partition, packer, epoch)
            await _write_logs(records, partition, packer, epoch)
            await _write_notes(records, partition, packer)
            if restored:
                packer.add(OUTAGE_KEY, Outage(lost_ms=0, restored=True).encode())
        await packer.turn()
    await _write_ledger(records, PagePacker(LEDGER, sink, 0), dict.fromkeys(senders if epoch else (), epoch))


async def _write_logs(records: HallRecords, partition: int, packer: PagePacker, epoch: int) -> None:
    """Each log is written whole, where its last commit stood. So an outage still reaches the same matches."""
    query = """
        SELECT place, match, NULL FROM logs WHERE share = :share
        UNION ALL SELECT place, NULL, data FROM notes WHERE share = :share AND key = :outage ORDER BY place
    """
    async for _, match, outage in unhurried(
        records.db.execute(query, {"share": partition, "outage": OUTAGE_KEY})
    ):
        if outage:
            await packer.turn_if_full()
            packer.add(OUTAGE_KEY, outage)
            continue
        page = 0
        for batch, data in records.rows("SELECT batch, data FROM commits WHERE match = ? ORDER BY n", match):
            await packer.turn_if_full()
            packer.batch, page = max(packer.batch, batch), packer.add(MATCH_KEY + match, data, page)
        records.rows("UPDATE logs SET page = ? WHERE match = ?", page, match)
        _write_receipts(records.rows(_UNRECORDED, match_subject(match)), packer, epoch)


async def _write_lost_logs(records: HallRecords, partition: int, packer: PagePacker, epoch: int) -> None:
    """A receipt with no log tells the partition that the match is over."""
    last = "SELECT batch, entry FROM booked WHERE subject = ? ORDER BY n DESC LIMIT 1"
    for (subject,) in records.rows(
        "SELECT subject FROM logless WHERE subject GLOB ?", match_subject(f"{partition}-*")
    ):
        await packer.turn_if_full()
        _write_receipts(records.rows(last, subject), packer, epoch)


def _write_receipts(booked: Iterable[tuple[int, bytes]], packer: PagePacker, epoch: int) -> None:
    entries = [(batch, Entry.decode(data)) for batch, data in booked]
    receipts = tuple(
        Receipt(
            match=entry.match or "",
            n=entry.n,
            batch=batch,
            hash=entry.hash,
            declined=entry.declined,
            chips=chips_into_holds(entry),
            free=free_stack_in(entry),
            ends_match=isinstance(entry.request, MatchEnded),
        )
        for batch, entry in entries
        if not isinstance(entry.request, MatchProposed)
    )
    if receipts:
        packer.batch = max(packer.batch, receipts[-1].batch)
        packer.add(BOOKED_KEY, Booked(through=epoch, receipts=receipts).encode())


async def _write_notes(records: HallRecords, partition: int, packer: PagePacker) -> None:
    query = "SELECT key, data FROM notes WHERE share = ? AND key != ? ORDER BY key, place"
    last_key, page = "", 0
    for key, data in records.rows(query, partition, OUTAGE_KEY):
        await packer.turn_if_full()
        last_key, page = key, packer.add(key, data, page if key == last_key else 0)


async def _write_ledger(records: HallRecords, packer: PagePacker, numbers: dict[str, int]) -> None:
    logs: dict[str, int] = {}

    async def turn(numbers: dict[str, int]) -> None:
        if logs or numbers:
            packer.add(ORIGINS_KEY, Origins(logs=logs, numbers=numbers).encode())
            logs.clear()
        await packer.turn()

    is_after_batch = False
    for batch, at, key, data, ended in records.rows("SELECT * FROM ledger ORDER BY rowid"):
        if packer.size >= (PAGE_BYTES if is_after_batch else FULL_PAGE_BYTES):
            await turn({})
        packer.add(key, data)
        if is_after_batch := key == BATCH_KEY:
            packer.at, packer.batch = at, batch
        for match in (ended or "").split():
            (logs[match],) = records.one("SELECT page FROM logs WHERE match = ?", match) or (0,)
    await turn(numbers)
