"""The keys that come from the setting `archive_key`."""

import hmac
from functools import lru_cache

from stakehall.messages.records.pages import is_table_journal

LIMITED = "limited-"
"""Begins a key that opens every journal but the tables', which hold the hidden cards."""


def limited_key(secret: str) -> str:
    return secret if secret.startswith(LIMITED) else LIMITED + _derived(secret, "limited").hex()


def key_id(secret: str) -> str:
    """Public, and the same for a key and its limited one."""
    return _derived(limited_key(secret), "id")[:8].hex()


def journal_key(secret: str, journal: str) -> bytes | None:
    """None if the secret is a limited key, and the journal a table's."""
    if not is_table_journal(journal):
        return _derived(limited_key(secret), f"journal {journal}")
    return None if secret.startswith(LIMITED) else _derived(secret, f"journal {journal}")


@lru_cache
def _derived(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(), f"stakehall archive {purpose}".encode(), "sha256")
