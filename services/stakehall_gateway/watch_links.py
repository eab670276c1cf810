"""The keys in links for watching. A match's log fixes its key, so a new link adds a suffix to that."""

import hashlib
import hmac
import secrets

from websockets.frames import CloseCode

from stakehall.messages.records.accounts import LinkRenewal
from stakehall.messages.records.privacy import KEY_BYTES, link_holder
from stakehall.store.registry import Registry
from stakehall_gateway.sockets.registry import Socket, Sockets

_TAG_LENGTH = 3
"""A socket keeps this much of each key's hash, which bounds its memory. A clash costs a reconnection."""


class WatchLinks:
    def __init__(self, registry: Registry, sockets: Sockets) -> None:
        self._registry = registry
        self._renewals = registry.of(LinkRenewal)
        self._sockets = sockets
        registry.follow(LinkRenewal, self._disconnect_holders)

    def holder(self, key: str) -> str:
        """The viewer who shows this key. One that has been replaced is as good as a wrong one."""
        logged = key[: 2 * KEY_BYTES]
        is_present = hmac.compare_digest(key.encode(), self._present(logged).encode())
        return link_holder(logged if is_present else "")

    def viewer_on(self, socket: Socket, key: str | None) -> str:
        if not key:
            return socket.viewer
        if (tag := _entry_id(key[: 2 * KEY_BYTES])[:_TAG_LENGTH]) not in socket.links:
            socket.links += (tag,)
        return self.holder(key)

    async def key_for(self, logged: str) -> str:
        await self._registry.catch_up()
        return self._present(logged)

    async def renew(self, logged: str) -> None:
        renewal = LinkRenewal(suffix=secrets.token_hex(KEY_BYTES))
        await self._registry.write(lambda: {LinkRenewal.key(_entry_id(logged)): renewal})

    def _present(self, logged: str) -> str:
        renewal = self._renewals.get(_entry_id(logged))
        return logged + renewal.suffix if renewal else logged

    def _disconnect_holders(self, entry_id: str, *_: object) -> None:
        """Their clients connect again, and get back whatever else they were watching."""
        for socket in self._sockets:
            if entry_id[:_TAG_LENGTH] in socket.links:
                socket.outbox.close(CloseCode.SERVICE_RESTART)


def _entry_id(logged: str) -> str:
    return hashlib.sha256(logged.encode()).hexdigest()
