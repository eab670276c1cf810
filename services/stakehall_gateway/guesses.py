"""Failed tries at a password, counted in the store so that every gateway goes by the same count."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from stakehall.events.accounts import FailedLogins
from stakehall.events.names import token
from stakehall.events.refusals import Unavailable
from stakehall.log import Bucket
from stakehall.service import Context, now_ms
from stakehall_gateway.rates import too_fast

WINDOW_MS = 60_000

_ADMIN = "admin"


class Guesses:
    """A try counts as failed before it is judged, so any number sent at once get no more than their share."""

    def __init__(self, context: Context) -> None:
        self.bucket = Bucket(context.link, "FAILED_LOGINS", FailedLogins, keep_ms=2 * WINDOW_MS)
        self._context = context
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of_player(self, name: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """A name with no account is counted too, or the refusal would tell which exist."""
        return await self._judge(f"player.{token(name)}", is_right)

    async def of_admin(self, is_right: Callable[[], Awaitable[bool]]) -> bool:
        return await self._judge(_ADMIN, is_right)

    async def _judge(self, key: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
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
