"""Failed tries at a password, counted in the store so that every gateway goes by the same count."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from stakehall.messages.names import token
from stakehall.messages.records.accounts import FailedLogins, UsualOrigins
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.layout import gateway_bucket
from stakehall.store.streams import Conflict
from stakehall_gateway.accounts.origins import STRANGERS, Origin, count_for, is_news, with_origin
from stakehall_gateway.rates import too_fast

WINDOW_MS = 60_000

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
        self.bucket = gateway_bucket(context.connection, "WRONG_PASSWORDS", FailedLogins)
        self.usual = gateway_bucket(context.connection, "ORIGINS", UsualOrigins)
        self._context = context
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def count_for(self, owner: str, origin: Origin, last_address: str | None = None) -> str:
        return count_for(origin, await self.usual.get(owner), last_address, now_ms())

    async def remember(self, owner: str, origin: Origin) -> None:
        """Makes an origin usual. Call it only for somebody who has shown that they are the owner."""
        with suppress(Unavailable, Conflict):  # their next login does it
            if is_news(origin, await self.usual.get(owner), now_ms()):
                await self.usual.change(owner, partial(with_origin, origin, now_ms()))

    async def judge(self, owner: str, count: str, is_right: Check) -> bool:
        """Raises `rate_limited` if that count of wrong passwords is full."""
        key = owner if count == STRANGERS else f"{owner}.{count}"
        if not self._context.settings.rate_limits:
            return await is_right()
        # In turn, so that a crowd of right passwords is not refused for those still being judged.
        async with self._turns.setdefault(key, asyncio.Lock()):
            at = (await self.bucket.change(key, self._with_another)).times[-1]
            try:
                verdict = await is_right()
            except Unavailable:
                await self._forgive(key, at)
                raise
            if verdict:
                await self._forgive(key, at)
            return verdict

    def _with_another(self, failed: FailedLogins | None) -> FailedLogins:
        now, most = now_ms(), self._context.settings.limits.failed_logins_a_minute
        times = sorted(at for at in (failed.times if failed else ()) if at > now - WINDOW_MS)
        if len(times) >= most:
            raise too_fast("too many wrong passwords for this account", times[-most] + WINDOW_MS - now)
        return FailedLogins(times=(*times, now))

    async def _forgive(self, key: str, at: int) -> None:
        def without(failed: FailedLogins | None) -> FailedLogins:
            times = list(failed.times if failed else ())
            if at in times:
                times.remove(at)
            return FailedLogins(times=tuple(times))

        with suppress(Unavailable):  # it lapses within the minute
            await self.bucket.change(key, without)
