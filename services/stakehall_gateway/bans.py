"""Bans. Every gateway holds them all in memory, so checking one costs a look-up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from stakehall.events.admin import Ban, spell_time_left
from stakehall.events.names import token
from stakehall.events.refusals import Refusal
from stakehall.log import Bucket, Link, Mirror
from stakehall.service import now_ms

_SWEEP_S = 600


class Bans:
    def __init__(self, link: Link, on_ban: Callable[[], object]) -> None:
        self.mirror = Mirror(Bucket(link, "BANS", Ban), self._on_change)
        self._on_ban = on_ban
        self._by_key: dict[str, Ban] = {}
        """As they were before the mirror's latest change."""
        self._by_target: dict[str, dict[str, Ban]] = {}
        """By player and by address, which never look alike. Several bans may share an address."""

    def check(self, *targets: str) -> None:
        """Raises `banned` if any of these players or addresses is."""
        for target in targets:
            if target in self._by_target:
                now = now_ms()
                if standing := [ban for ban in self._by_target[target].values() if _stands(ban, now)]:
                    raise _banned(max(standing, key=lambda ban: (ban.until is None, ban.until)), now)

    async def standing(self) -> list[Ban]:
        """Newest first."""
        await self.mirror.catch_up()
        now = now_ms()
        return sorted((ban for ban in self._by_key.values() if _stands(ban, now)), key=lambda ban: -ban.at)

    async def impose(self, ban: Ban) -> None:
        """It replaces any earlier ban of that account, or of that address alone."""
        await self.mirror.bucket.put(_key(ban.player, ban.address), ban)
        await self.mirror.catch_up()

    async def lift(self, player: str | None = None, address: str | None = None) -> None:
        await self.mirror.bucket.delete(_key(player, address))
        await self.mirror.catch_up()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.mirror.run())
            while True:
                await asyncio.sleep(_SWEEP_S)
                await self.forget_lapsed()

    async def forget_lapsed(self) -> None:
        """A lapsed ban refuses nobody, but it still holds an address."""
        for key in [key for key, ban in self._by_key.items() if not _stands(ban, now_ms())]:
            with suppress(Refusal):  # another gateway was quicker, or the next sweep will do it
                ban, revision = await self.mirror.bucket.entry(key)
                if ban and not _stands(ban, now_ms()):
                    await self.mirror.bucket.delete(key, revision)

    def _on_change(self, key: str, ban: Ban | None) -> None:
        for target in _targets(self._by_key.pop(key, None)):
            del self._by_target[target][key]
            if not self._by_target[target]:
                del self._by_target[target]
        if ban:
            self._by_key[key] = ban
            for target in _targets(ban):
                self._by_target.setdefault(target, {})[key] = ban
            self._on_ban()


def _key(player: str | None, address: str | None) -> str:
    return f"player.{token(player)}" if player else f"address.{token(address or '')}"


def _targets(ban: Ban | None) -> list[str]:
    return [target for target in (ban.player, ban.address) if target] if ban else []


def _stands(ban: Ban, now: int) -> bool:
    return ban.until is None or now < ban.until


def _banned(ban: Ban, now: int) -> Refusal:
    left_ms = None if ban.until is None else ban.until - now
    detail = f"you are banned for {spell_time_left(left_ms)}" + (f": {ban.reason}" if ban.reason else "")
    return Refusal("banned", detail, reason=ban.reason, until=ban.until, left_ms=left_ms)
