"""Whole registries at once, for backups, migration, repair and the audit. Entries are by key."""

import time
from collections.abc import Mapping
from contextlib import aclosing, suppress

from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.names import neutral_name, token
from stakehall.messages.records.accounts import Account, ErasedAccount, Login, SignUpCode
from stakehall.messages.records.admin import AdminLogin
from stakehall.messages.records.pages import FULL_PAGE_BYTES, Page
from stakehall.messages.records.registry import (
    ACCOUNTS,
    FENCE_KEY,
    ErasablePart,
    PartAddress,
    RegistryEntry,
    RegistryRecord,
)
from stakehall.messages.records.web_push import PushSubscription
from stakehall.messages.refusals import Refusal
from stakehall.store.registry.reader import KINDS, RegistryReader
from stakehall.store.registry.writer import PageDraft
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

_ENTRIES_IN_A_PAGE = 128


async def read_entries(connection: Connection, name: str) -> dict[str, RegistryEntry]:
    """As they stood at one moment of the call, while the hall may run. Raises Damaged."""
    reader = RegistryReader(connection, name)
    await reader.read_on()
    return reader.entries()


async def read_names(connection: Connection) -> dict[str, str]:
    """Each account's present name, by its id, and a neutral one for each that is erased. Raises Damaged."""
    return names_in(await read_entries(connection, ACCOUNTS))


def names_in(entries: Mapping[str, RegistryEntry]) -> dict[str, str]:
    """Of the accounts registry."""
    erased = [key.partition(".")[2] for key, entry in entries.items() if isinstance(entry, ErasedAccount)]
    names = {entry.id: entry.name for entry in entries.values() if isinstance(entry, Account)}
    return names | {player: neutral_name(player) for player in erased}


def decode_entry(key: str, data: bytes) -> RegistryEntry:
    """The reverse of an entry's `encode`. Raises Unreadable."""
    if not (kind := KINDS.get(key.partition(".")[0])):
        raise Unreadable("it holds a kind of entry that this release does not know")
    return kind.decode(data)


async def write_entries(connection: Connection, name: str, entries: Mapping[str, RegistryEntry]) -> None:
    """Makes a registry's streams, fills them and marks the journal. Refuses one that has been written to."""
    reader = RegistryReader(connection, name)
    await reader.ensure()
    journal, at = reader.journal, time.time_ns() // 1_000_000
    if await journal.stream.end():
        raise Refusal("forbidden", f"the {name} store there holds data")
    page: dict[str, RegistryEntry] = {}
    size = 0
    for count, (key, entry) in enumerate(entries.items(), 1):
        page[key] = entry
        size += len(entry.encode())
        if len(page) == _ENTRIES_IN_A_PAGE or size >= FULL_PAGE_BYTES or count == len(entries):
            await journal.append(at, await PageDraft(reader).lines(page))
            page, size = {}, 0
    await journal.mark(at)


def for_a_restored_hall(entries: Mapping[str, RegistryEntry]) -> dict[str, RegistryEntry]:
    """Ends every login and sign-up code, since any may have been revoked after the copy was made.

    Push subscriptions end with their logins. It also has the gateway ask again for each grant, which an
    older ledger may lack.
    """
    return {
        key: entry.model_copy(update={"granted": False}) if isinstance(entry, Account) else entry
        for key, entry in entries.items()
        if not isinstance(entry, Login | AdminLogin | SignUpCode | PushSubscription)
    }


async def salvage_entries(connection: Connection, name: str) -> tuple[dict[str, RegistryEntry], list[str]]:
    """What can be saved of a damaged registry, and the keys of the entries that are known to be lost.

    A part that is sound stands in for a lost page. No two accounts that are saved have one name.
    """
    reader = RegistryReader(connection, name)
    records: dict[str, RegistryRecord] = {}
    for seq, data in (await _messages(reader.journal.stream)).items():
        with suppress(Unreadable):
            for line in page.records() if (page := Page.parse(name, seq, data)) else ():
                with suppress(Unreadable):
                    records[line.key] = RegistryRecord.decode(line.data)
    records.pop(FENCE_KEY, None)
    messages = await _messages(reader.parts)
    latest: dict[str, tuple[int, ErasablePart]] = {}
    for seq, data in messages.items():
        with suppress(Unreadable):
            part = ErasablePart.decode(data)
            latest[part.key] = seq, part
    entries: dict[str, RegistryEntry] = {}
    names: set[str] = set()
    lost = []
    for key in [*records, *reversed([key for key in latest if key not in records])]:
        if (record := records.get(key)) and record.value is None:
            continue
        entry = _salvage(key, record, messages, latest.get(key))
        if not entry or (isinstance(entry, Account) and token(entry.name) in names):
            lost.append(key)
        else:
            entries[key] = entry
            names |= {token(entry.name)} if isinstance(entry, Account) else set()
    return entries, lost


def _salvage(
    key: str,
    record: RegistryRecord | None,
    messages: dict[int, bytes],
    latest: tuple[int, ErasablePart] | None,
) -> RegistryEntry | None:
    """An entry whose part is lost is saved if it makes sense without it, as a line of the trail does."""
    lasting, erasable = (record.value if record else None) or {}, {}
    address = record.erasable if record else None
    try:
        if address and address == PartAddress.of(address.seq, data := messages.get(address.seq, b"")):
            erasable = ErasablePart.decode(data).fields
        elif latest and (not record or (address and latest[0] > address.seq)):
            lasting, erasable = latest[1].lasting, latest[1].fields
        return kind.join(lasting, erasable) if (kind := KINDS.get(key.partition(".")[0])) else None
    except NewerFormat:
        raise
    except Unreadable:
        return None


async def _messages(stream: Stream) -> dict[int, bytes]:
    async with aclosing(stream.read()) as batches:
        return {each.seq: each.data async for messages in batches for each in messages}
