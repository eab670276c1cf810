"""Bans. Every gateway holds them all in memory, so checking one costs a look-up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from stakehall.messages.names import token
from stakehall.messages.records.admin import Ban, spell_time_left
from stakehall.messages.refusals import Refusal
from stakehall.service.context import now_ms
from stakehall.store.buckets import Bucket
from stakehall.store.mirror import Mirror
from stakehall.transport.connection import Connection
from stakehall_gateway.admin.ban_index import BanIndex
from stakehall_gateway.http.addresses import is_within

_SWEEP_S = 600


class Bans:
    def __init__(self, connection: Connection, on_ban: Callable[[], object]) -> None:
        self.mirror = Mirror(Bucket(connection, "BANS", Ban), self._on_change)
        self._on_ban = on_ban
        self._index = BanIndex()

    def check(self, player: str = "", address: str = "") -> None:
        """Raises `banned` if this player or this address is."""
        if standing := self.covering(player, address):
            raise _banned(max(standing, key=lambda ban: (ban.until is None, ban.until)), now_ms())

    def covering(self, player: str = "", address: str = "") -> list[Ban]:
        return [ban for ban in self._index.covering(player, address) if _stands(ban, now_ms())]

    async def standing(self) -> list[Ban]:
        """Newest first."""
        await self.mirror.catch_up()
        bans, now = self._index.by_key.values(), now_ms()
        return sorted((ban for ban in bans if _stands(ban, now)), key=lambda ban: -ban.at)

    async def impose(self, ban: Ban) -> None:
        """It replaces any earlier ban of that account, or of that address alone."""
        own_key = _key(ban.player, ban.address)
        await self.mirror.bucket.put(own_key, ban)
        await self.mirror.catch_up()
        # Earlier releases stored a ban under each single IPv6 address.
        for key, other in list(self._index.by_key.items()):
            if not ban.player and not other.player and other.address == ban.address and key != own_key:
                await self.mirror.bucket.delete(key)
        await self.mirror.catch_up()

    async def lift(self, player: str) -> None:
        await self.mirror.bucket.delete(_key(player, None))
        await self.mirror.catch_up()

    async def free(self, network: str) -> None:
        """Lifts the ban of every address in a network. Accounts that were banned with one stay banned."""
        await self.mirror.catch_up()
        for key, ban in list(self._index.by_key.items()):
            if ban.address and is_within(ban.address, network):
                if ban.player:
                    await self.mirror.bucket.put(key, ban.model_copy(update={"address": None}))
                else:
                    await self.mirror.bucket.delete(key)
        await self.mirror.catch_up()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.mirror.run())
            while True:
                await asyncio.sleep(_SWEEP_S)
                await self.forget_lapsed()

    async def forget_lapsed(self) -> None:
        """A lapsed ban refuses nobody, but it still holds an address."""
        for key in [key for key, ban in self._index.by_key.items() if not _stands(ban, now_ms())]:
            with suppress(Refusal):  # another gateway was quicker, or the next sweep will do it
                ban, revision = await self.mirror.bucket.entry(key)
                if ban and not _stands(ban, now_ms()):
                    await self.mirror.bucket.delete(key, revision)

    def _on_change(self, key: str, ban: Ban | None) -> None:
        self._index.put(key, ban)
        if ban:
            self._on_ban()


def _key(player: str | None, address: str | None) -> str:
    return f"player.{token(player)}" if player else f"address.{token(address or '')}"


def _stands(ban: Ban, now: int) -> bool:
    return ban.until is None or now < ban.until


def _banned(ban: Ban, now: int) -> Refusal:
    left_ms = None if ban.until is None else ban.until - now
    detail = f"you are banned for {spell_time_left(left_ms)}" + (f": {ban.reason}" if ban.reason else "")
    return Refusal("banned", detail, reason=ban.reason, until=ban.until, left_ms=left_ms)
