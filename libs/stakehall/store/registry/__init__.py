"""Registries: settings, accounts and the admin's trail. messages/records/registry.py has their format."""

from stakehall.store.registry.bulk import (
    decode_entry,
    for_a_restored_hall,
    names_in,
    read_entries,
    read_names,
    salvage_entries,
    write_entries,
)
from stakehall.store.registry.live import Registry
from stakehall.store.registry.reader import RegistryReader
from stakehall.store.registry.writer import EntryChanges

__all__ = [
    "EntryChanges",
    "Registry",
    "RegistryReader",
    "decode_entry",
    "for_a_restored_hall",
    "names_in",
    "read_entries",
    "read_names",
    "salvage_entries",
    "write_entries",
]
