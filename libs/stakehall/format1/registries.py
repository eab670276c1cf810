"""Turns format 1's buckets and trail into registry entries. An account's id is the name that it had."""

import secrets
from typing import Any

from stakehall.engine import Json
from stakehall.format1.reader import Format1Reader
from stakehall.messages.base import Head, Record, Versioned
from stakehall.messages.names import token
from stakehall.messages.records import registry
from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.admin import (
    ADMIN_PASSWORD_ID,
    AdminLogin,
    AdminPassword,
    Ban,
    Edits,
    TrailLine,
    room_shown_by,
)
from stakehall.messages.records.registry import RegistryEntry

Entries = dict[str, RegistryEntry]
"""By key."""


class Format1Account(Versioned):
    name: str
    created_at: int
    password_hash: str | None = None
    epoch: int = 0
    country: str | None = None
    avatar: str | None = None
    theme: str | None = None


class Format1Said(Versioned):
    player: str
    text: str
    at: int


class Format1Address(Versioned):
    address: str
    at: int


class Format1Action(Record):
    admin: str
    action: str
    facts: Json


def players_in(reader: Format1Reader) -> dict[str, str]:
    """Each account's id, by the token of its name."""
    return {key: account.name for key, account, _ in reader.values("KV_ACCOUNTS", Format1Account)}


def registries_in(reader: Format1Reader, players: dict[str, str]) -> dict[str, Entries]:
    """No account is marked as granted, so the gateway asks once more for any chips that a crash held back."""
    accounts: Entries = {
        Account.key(old.name): Account(id=old.name, **_fields(old))
        for _, old, _ in reader.values("KV_ACCOUNTS", Format1Account)
    }
    for key, login, _ in reader.values("KV_LOGINS", Login):
        if Account.key(login.player) in accounts:
            accounts[Login.key(key)] = Login(**_fields(login))
    for _, password, _ in reader.values("KV_ADMIN", AdminPassword):
        accounts[AdminPassword.key(ADMIN_PASSWORD_ID)] = AdminPassword(**_fields(password))
    for key, admin_login, _ in reader.values("KV_ADMIN_LOGINS", AdminLogin):
        accounts[AdminLogin.key(key)] = AdminLogin(**_fields(admin_login))
    for _, ban, _ in reader.values("KV_BANS", Ban):
        player = ban.player and players.get(token(ban.player), ban.player)
        accounts[Ban.key(secrets.token_hex(8))] = Ban(**_fields(ban) | {"player": player})
    edits: Entries = {
        Edits.key(scope): Edits(values=edited.values)
        for scope, edited, _ in reader.values("KV_SETTINGS", Edits)
    }
    return {registry.SETTINGS: edits, registry.ACCOUNTS: accounts, registry.TRAIL: _trail(reader, players)}


def _trail(reader: Format1Reader, players: dict[str, str]) -> Entries:
    lines: Entries = {}
    for _, old, data in reader.values("TRAIL", Format1Action):
        name = old.facts.get("player")
        line = trail_line(old, data, players.get(token(name)) if isinstance(name, str) else None)
        lines.setdefault(TrailLine.key(str(old.n)), line)  # of two with one number, the first counts
        reader.records.at = max(reader.records.at, old.at)
    return lines


def trail_line(old: Format1Action, data: bytes, player: str | None) -> TrailLine:
    """`player` is the account that its facts name, if there is one."""
    facts = {name: fact for name, fact in old.facts.items() if not (player and name == "player")}
    changes = {
        "player": player,
        "match": room_shown_by(old.action, facts),
        "facts": facts or None,
        "original_hash": Head().after(data).hash,
    }
    return TrailLine(**_fields(old) | changes)


def _fields(old: Versioned) -> dict[str, Any]:
    return old.model_dump(exclude={"v"})
