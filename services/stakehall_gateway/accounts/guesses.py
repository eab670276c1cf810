"""Failed tries at a password, counted in the store so that every gateway goes by the same count."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from stakehall.messages.names import token
from stakehall.messages.records.accounts import UsualOrigins
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.layout import gateway_bucket
from stakehall.store.streams import Conflict
from stakehall_gateway.accounts.origins import STRANGERS, Origin, count_for, is_news, with_origin
from stakehall_gateway.rates.hall_rate import HallRate

ADMIN = "admin"

Check = Callable[[], Awaitable[bool]]


def owner_key(player: str, *, exists: bool = True) -> str:
    """A name with no account is counted too, or the refusal would tell which exist."""
    return f"{'player' if exists else 'name'}.{token(player)}"


class Guesses:
    """A try counts as failed before it is judged, so any number sent at once get no more than their share.

    Strangers share one count for each password. Each usual origin of its owner has another, so that
    strangers cannot shut the owner out. An `owner` is ADMIN or an `owner_key`.
    """

    def __init__(self, context: Context) -> None:
        self._failures = HallRate(
            context, "failed_logins_a_minute", 60, "too many wrong passwords for this account"
        )
        self._usual = gateway_bucket(context.connection, "ORIGINS", UsualOrigins)
        self._context = context
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def count_for(self, owner: str, origin: Origin, last_address: str | None = None) -> str:
        return count_for(origin, await self._usual.get(owner), last_address, now_ms())

    async def remember(self, owner: str, origin: Origin) -> None:
        """Makes an origin usual. Call it only for somebody who has shown that they are the owner."""
        with suppress(Unavailable, Conflict):  # their next login does it
            if is_news(origin, await self._usual.get(owner), now_ms()):
                await self._usual.change(owner, partial(with_origin, origin, now_ms()))

    async def usual_times(self, player: str) -> list[int]:
        """When each of a player's usual origins last came."""
        usual = await self._usual.get(owner_key(player))
        return sorted(usual.seen.values()) if usual else []

    async def forget(self, player: str) -> None:
        await self._usual.delete(owner_key(player))

    async def judge(self, owner: str, count: str, is_right: Check) -> bool:
        """Raises `rate_limited` if that count of wrong passwords is full."""
        key = owner if count == STRANGERS else f"{owner}.{count}"
        if not self._context.settings.rate_limits:
            return await is_right()
        # In turn, so that a crowd of right passwords is not refused for those still being judged.
        async with self._turns.setdefault(key, asyncio.Lock()):
            await self._failures.count(key)
            try:
                verdict = await is_right()
            except Unavailable:
                await self._failures.take_back(key)
                raise
            if verdict:
                await self._failures.take_back(key)
            return verdict
