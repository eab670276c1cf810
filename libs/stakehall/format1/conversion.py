"""Writes a format 2 store from the messages of a format 1 store or backup, and checks what it wrote."""

import hashlib
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from dataclasses import dataclass

from stakehall.engine import Catalog
from stakehall.format1.reader import Format1Reader
from stakehall.format1.registries import Entries, Format1Address, Format1Said, players_in, registries_in
from stakehall.messages.names import token
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.admin import LastAddress
from stakehall.messages.records.chat import CHAT_SUBJECT, Said
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.ledger import BATCH_KEY
from stakehall.messages.records.ledger_pages import PART_KEY, REQUEST_KEY
from stakehall.messages.records.pages import LEDGER, Damaged
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.messages.refusals import Unavailable
from stakehall.rebuild.journals import write_journals
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.log_faults import find_log_faults
from stakehall.rebuild.pages import JournalFiller
from stakehall.rebuild.records import HallRecords
from stakehall.store import layout
from stakehall.store.encryption import encrypt
from stakehall.store.journal import Journal
from stakehall.store.management import empty_stream
from stakehall.store.registry import for_a_restored_hall, read_entries, write_entries
from stakehall.transport.connection import Connection

ADDRESSES = "LAST_ADDRESSES"

Completion = Callable[[NewLedger], Awaitable[object]]
"""Completes the ledger and mends the logs, whatever has been lost."""


@dataclass(frozen=True)
class Converted:
    accounts: int
    matches: int
    """Rooms included."""
    commits: int
    batches: int

    def __str__(self) -> str:
        logs = f"{self.matches:,} matches and rooms with {self.commits:,} commits"
        return f"{self.accounts:,} accounts, {logs}, and {self.batches:,} ledger batches"


async def convert(
    connection: Connection,
    reader: Format1Reader,
    catalog: Catalog,
    *,
    restored: bool = False,
    salvage: Completion | None = None,
) -> Converted:
    """The store must hold no journal. With no `salvage`, it raises Damaged rather than lose anything."""
    records, players = reader.records, players_in(reader)
    registries = registries_in(reader, players)
    if restored:
        registries = {name: for_a_restored_hall(entries) for name, entries in registries.items()}
    reader.finish(catalog, players)
    records.at = max([records.at, *(said.at for _, said, _ in reader.values("CHAT", Format1Said))])
    ledger = await NewLedger.of_sound_batches(records)
    await (salvage or complete)(ledger)

    filler = JournalFiller(connection)
    for name in (LEDGER, *records.senders):
        await filler.journal(name)  # even an empty one shows how many partitions the hall has
    await write_journals(ledger, filler.store, restored=restored)
    await filler.mark()
    for name, entries in registries.items():
        await write_entries(connection, name, entries)
    await _copy_chat_and_addresses(connection, reader, registries[ACCOUNTS])
    await _check(connection, records, filler.journals, registries)
    matches, commits = records.one("SELECT count(*), total(n) FROM logs")
    return Converted(len(players), matches, int(commits), ledger.head.n)


async def complete(ledger: NewLedger) -> None:
    """Books what the old wallet had not. Raises Damaged if anything has been lost."""
    if losses := ledger.records.losses:
        raise Damaged("hall's", losses[0])
    await ledger.book_waiting_requests()
    await ledger.book_owed_requests()
    if faults := await find_log_faults(ledger):
        raise Damaged("hall's", f"the log of {faults[0].match} breaks off after commit {faults[0].commits}")


async def _copy_chat_and_addresses(connection: Connection, reader: Format1Reader, entries: Entries) -> None:
    """The store counts their age from now, so what has lapsed already is left out."""
    accounts = {token(each.id): each for each in entries.values() if isinstance(each, Account)}
    now, chat, addresses = (
        time.time_ns() // 1_000_000,
        layout.chat(connection),
        layout.gateway_bucket(connection, ADDRESSES, LastAddress),
    )

    def lines() -> Iterable[tuple[str, bytes]]:
        for key, said, _ in reader.values("CHAT", Format1Said):
            if said.at > now - layout.CHAT_KEEPS_S * 1000 and (account := accounts.get(token(said.player))):
                subject = CHAT_SUBJECT + key.rpartition(".")[2]
                encrypted = encrypt(account.data_key, said.text, subject)
                yield subject, Said(player=account.id, encrypted=encrypted, at=said.at).encode()

    await chat.ensure()
    if skipped := reader.last_seq["CHAT"] - sum(1 for _ in lines()):
        await empty_stream(connection, chat.name, skipped + 1)  # a new line's id must be above every old one
    for subject, data in lines():
        await chat.append(subject, data)
    await addresses.stream.ensure()
    for key, last, _ in reader.values("KV_ADDRESSES", Format1Address):
        if last.at > now - layout.GATEWAY_BUCKETS[ADDRESSES] and (account := accounts.get(key)):
            encrypted = encrypt(account.data_key, last.address, account.id)
            await addresses.put(key, LastAddress(encrypted=encrypted, at=last.at))


async def _check(
    connection: Connection, records: HallRecords, journals: Iterable[str], registries: dict[str, Entries]
) -> None:
    """Reads everything back. Each commit, request and batch must be there once, byte for byte."""
    wanted = "SELECT :match || match, data FROM commits UNION ALL SELECT key, data FROM ledger"
    missing = sum(_digest(*row) for row in records.db.execute(wanted, {"match": MATCH_KEY}))
    for name in journals:
        journal = Journal(connection, name)
        await journal.checked_mark()
        async with aclosing(journal.read_on()) as batches:
            async for pages in batches:
                for page in pages:
                    found = page.records_starting(MATCH_KEY, REQUEST_KEY, f"{BATCH_KEY} ", f"{PART_KEY} ")
                    missing -= sum(_digest(record.key, record.data) for record in found)
    differing = [
        name for name, entries in registries.items() if await read_entries(connection, name) != entries
    ]
    if missing or differing:
        raise Unavailable(
            "the copy differs from the original, which has been kept; check the disk, and try again"
        )


def _digest(key: str, data: bytes) -> int:
    return int.from_bytes(hashlib.sha256(key.encode() + data).digest())
