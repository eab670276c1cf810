"""Salvages the settings, the accounts and the admin's trail."""

from stakehall.format1.registries import Entries
from stakehall.messages.records.accounts import Account, ErasedAccount
from stakehall.messages.records.pages import Damaged
from stakehall.messages.records.registry import ACCOUNTS, REGISTRIES
from stakehall.rebuild.records import HallRecords
from stakehall.store.registry import RegistryReader, for_a_restored_hall, read_entries, salvage_entries
from stakehall.transport.connection import Connection


async def salvage_registries(
    connection: Connection, records: HallRecords, damaged: set[str]
) -> dict[str, Entries]:
    """Notes what is lost. `damaged` are the journals that are known to be."""
    registries = {}
    for name in REGISTRIES:
        entries = None if name in damaged else await _whole(connection, name)
        if entries is None:
            entries, lost = await salvage_entries(connection, name)
            records.losses += [f"{name}: the entry {key} was lost{_consequence(key)}" for key in lost]
            if not (lost or name in damaged):
                records.losses.append(f"{name}: the latest change to an entry was lost")
            if name == ACCOUNTS:
                records.losses.append(
                    f"{name}: every login and sign-up code was ended, since a logout may have been lost"
                )
                entries = for_a_restored_hall(entries)
        registries[name] = entries
    return registries


def asking_for_grants(entries: Entries) -> Entries:
    """Has the gateway ask again for everybody's first chips. The wallet gives only those that it lacks."""
    return {
        key: entry.model_copy(update={"granted": False}) if isinstance(entry, Account) else entry
        for key, entry in entries.items()
    }


def possible_guests(entries: Entries) -> set[str]:
    """The ids of guests, and of erased accounts, since a guest who stays away is erased."""
    return {
        key.partition(".")[2]
        for key, entry in entries.items()
        if isinstance(entry, ErasedAccount) or (isinstance(entry, Account) and entry.guest)
    }


async def _whole(connection: Connection, name: str) -> Entries | None:
    reader = RegistryReader(connection, name)
    if reader.has_parts and await reader.journal.stream.end() and not await reader.parts.info():
        await reader.parts.ensure()  # nats-server finds the messages of a stream whose description was lost
    try:
        return await read_entries(connection, name)
    except Damaged:
        return None


def _consequence(key: str) -> str:
    return "; its chips stay under that id, and go to nobody" if key.startswith(Account.key("")) else ""
