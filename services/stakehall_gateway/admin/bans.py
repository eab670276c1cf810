"""Bans. Every gateway holds them all in memory, so checking one costs a look-up."""

import secrets
from collections.abc import Callable

from stakehall.messages.records.admin import Ban, spell_time_left
from stakehall.messages.refusals import Refusal
from stakehall.service.context import now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.admin.ban_index import BanIndex
from stakehall_gateway.http.addresses import is_within

MAX_OFF_THE_BOARDS = 10_000
"""The newest bans. Their list goes to history with each question about ranks."""

_LOCK = "bans"
_FREED_AT_ONCE = 200


class Bans:
    def __init__(self, registry: Registry, on_ban: Callable[[], object]) -> None:
        self._registry = registry
        self._on_ban = on_ban
        self._index = BanIndex()
        registry.follow(Ban, self._on_change)

    def check(self, player: str = "", address: str = "") -> None:
        """Raises `banned` if this player or this address is."""
        if standing := self.covering(player, address):
            raise _banned(max(standing, key=lambda ban: (ban.until is None, ban.until)), now_ms())

    def covering(self, player: str = "", address: str = "") -> list[Ban]:
        return [ban for ban in self._index.covering(player, address) if _stands(ban, now_ms())]

    async def standing(self) -> list[Ban]:
        """Newest first."""
        await self._registry.catch_up()
        bans, now = self._index.by_key.values(), now_ms()
        return sorted((ban for ban in bans if _stands(ban, now)), key=lambda ban: -ban.at)

    async def players(self) -> tuple[str, ...]:
        """The banned accounts, which leave the leaderboards."""
        return tuple(ban.player for ban in await self.standing() if ban.player)[:MAX_OFF_THE_BOARDS]

    async def impose(self, ban: Ban) -> None:
        """It replaces any earlier ban of that account, or of that address alone."""

        def is_replaced(other: Ban) -> bool:
            return other.player == ban.player and (bool(ban.player) or other.address == ban.address)

        key = Ban.key(secrets.token_hex(8))
        await self._registry.write(lambda: {**dict.fromkeys(self._where(is_replaced)), key: ban}, _LOCK)

    async def lift(self, player: str) -> None:
        await self._registry.write(
            lambda: dict.fromkeys(self._where(lambda ban: ban.player == player)), _LOCK
        )

    async def free(self, network: str) -> None:
        """Lifts the ban of every address in a network. Accounts that were banned with one stay banned."""

        def is_freed(ban: Ban) -> bool:
            return bool(ban.address and is_within(ban.address, network))

        def decide() -> EntryChanges:
            some = list(self._where(is_freed).items())[:_FREED_AT_ONCE]
            return {
                key: ban.model_copy(update={"address": None}) if ban.player else None for key, ban in some
            }

        await self._registry.catch_up()
        while self._where(is_freed):
            await self._registry.write(decide, _LOCK)

    def lapsed(self) -> list[str]:
        """The keys of those that refuse nobody any more, but still hold an address."""
        return list(self._where(lambda ban: not _stands(ban, now_ms())))

    def _where(self, fits: Callable[[Ban], bool]) -> dict[str, Ban]:
        return {Ban.key(ban_id): ban for ban_id, ban in self._index.by_key.items() if fits(ban)}

    def _on_change(self, ban_id: str, _: Ban | None, ban: Ban | None) -> None:
        self._index.put(ban_id, ban)
        if ban:
            self._on_ban()


def _stands(ban: Ban, now: int) -> bool:
    return ban.until is None or now < ban.until


def _banned(ban: Ban, now: int) -> Refusal:
    left_ms = None if ban.until is None else ban.until - now
    detail = f"you are banned for {spell_time_left(left_ms)}" + (f": {ban.reason}" if ban.reason else "")
    return Refusal("banned", detail, reason=ban.reason, until=ban.until, left_ms=left_ms)
