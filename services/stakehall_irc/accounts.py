"""The hall accounts of people on IRC: `ann@libera` for a login, `~ann.3f9c01d2@libera` for a guest."""

import hashlib
import re
import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from stakehall.client import Client, Refusal
from stakehall.messages.names import MAX_BRIDGED_NAME

PATIENCE_S = 10

_GUEST = "~"
_UNSAFE = re.compile(rb"[^a-z0-9_\[\]{}|^`-]")

T = TypeVar("T")


def member_name(account: str, network: str) -> str:
    """No two logins share a name, and none has a guest's: `~`, `.` and `=` are escaped like the rest."""
    name = _UNSAFE.sub(lambda byte: b"=%02x" % byte[0][0], account.encode().lower()).decode()
    if len(name) > MAX_BRIDGED_NAME:
        name = f"{name[:7]}.{hashlib.sha256(name.encode()).hexdigest()[:32]}"
    return f"{name}@{network}"


def new_guest_name(nick: str, network: str) -> str:
    """Never one that was used before, so that a nick inherits nothing."""
    return f"{_GUEST}{re.sub(r'[^A-Za-z0-9_-]', '', nick)[:16]}.{secrets.token_hex(4)}@{network}"


def is_guest(player: str) -> bool:
    return player.startswith(_GUEST)


class BridgedAccounts:
    """Calls the hall as one player or another. Tokens stay in memory."""

    def __init__(self, admin: Client) -> None:
        self._admin = admin
        self._clients: dict[str, Client] = {}

    async def call(self, player: str, call: Callable[[Client], Awaitable[T]]) -> T:
        if player not in self._clients:
            # The bridge is the operator's own, so its entropy would prove nothing to anyone on IRC.
            self._clients[player] = Client(self._admin.url, patience_s=PATIENCE_S, pledges=False)
        client = self._clients[player]
        if client.token:
            try:
                return await call(client)
            except Refusal as refusal:
                if refusal.code != "unauthorized":
                    raise
        name, _, network = player.partition("@")
        client.token = await self._admin.bridge_token(network, name)
        return await call(client)

    async def close(self) -> None:
        while self._clients:
            await self._clients.popitem()[1].close()
