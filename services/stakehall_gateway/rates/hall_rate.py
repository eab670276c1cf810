"""Rates that hold for the whole hall: the `limits` library's moving window, kept in a bucket."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from limits import RateLimitItemPerSecond
from limits.aio.storage import MovingWindowSupport, Storage
from limits.aio.strategies import MovingWindowRateLimiter

from stakehall.messages.records.accounts import RecentHits
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.layout import gateway_bucket
from stakehall.store.streams import Conflict
from stakehall_gateway.rates.allowance import too_fast

_SLOTS = 100
"""Hits that are this close, as a share of the period, are stored as one. So no count grows with its limit."""
_RACES = 20

Hits = list[tuple[int, int]]


class HallRate:
    """The limit named `key`, over any period of so many seconds and whichever gateways are asked."""

    def __init__(self, context: Context, key: str, seconds: int, complaint: str) -> None:
        self._context = context
        self._key = key
        self._seconds = seconds
        self._complaint = complaint
        self._storage = context.one(BucketStorage)
        self._limiter = MovingWindowRateLimiter(self._storage)

    async def count(self, caller: str) -> None:
        """Raises `rate_limited`, and counts nothing, if the caller has had their share."""
        if self._context.settings.rate_limits and not await self._limiter.hit(limit := self._limit(), caller):
            free_at = (await self._limiter.get_window_stats(limit, caller)).reset_time
            raise too_fast(self._complaint, max(1, round(free_at * 1000) - now_ms()))

    async def take_back(self, caller: str) -> None:
        """Undoes one count, if the store can be reached."""
        if self._context.settings.rate_limits:
            with suppress(Unavailable):
                await self._storage.release_entry(self._limit().key_for(caller))

    def _limit(self) -> "_HashedLimit":
        return _HashedLimit(getattr(self._context.settings.limits, self._key), self._seconds, self._key)


class _HashedLimit(RateLimitItemPerSecond):
    def key_for(self, *identifiers: bytes | str | int | float) -> str:
        """It fits a subject whatever the caller typed, and stays the same when the admin edits the limit."""
        return f"{self.namespace}.{hashlib.sha256(repr(identifiers).encode()).hexdigest()[:32]}"


class BucketStorage(Storage, MovingWindowSupport):
    """Each change is a compare-and-set, so hits that come at once, at any gateways, get only their share."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._bucket = gateway_bucket(context.connection, "RATES", RecentHits)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def base_exceptions(self) -> type[Exception]:
        return Unavailable

    async def acquire_entry(self, key: str, limit: int, expiry: int, amount: int = 1) -> bool:
        async with self._turns.setdefault(key, asyncio.Lock()):
            for _ in range(_RACES):
                hits, revision = await self._hits(key, expiry)
                if sum(count for _, count in hits) + amount > limit:
                    return False
                now, slot_ms = now_ms(), expiry * 1000 // _SLOTS
                joined = hits.pop()[1] if hits and hits[-1][0] // slot_ms == now // slot_ms else 0
                with suppress(Conflict):
                    await self._bucket.put(key, RecentHits(hits=[*hits, (now, joined + amount)]), revision)
                    return True
        raise Conflict

    async def release_entry(self, key: str) -> None:
        async with self._turns.setdefault(key, asyncio.Lock()):
            await self._bucket.change(key, _without_the_last)

    async def get_moving_window(self, key: str, limit: int, expiry: int) -> tuple[float, int]:
        """The time of the hit that must lapse before another is let through, and the number of hits."""
        hits, _ = await self._hits(key, expiry)
        total = left = sum(count for _, count in hits)
        for at, count in hits:
            if (left := left - count) < limit:
                return at / 1000, total
        return now_ms() / 1000 - expiry, total

    async def _hits(self, key: str, expiry: int) -> tuple[Hits, int]:
        """One that is far in the future was stored before the clock stepped back, and has lapsed too."""
        recent, revision = await self._bucket.entry(key)
        hits = recent.hits if recent else []
        return [hit for hit in hits if abs(now_ms() - hit[0]) < expiry * 1000], revision

    async def _unused(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("this storage keeps only moving windows")

    incr = get = get_expiry = check = reset = clear = _unused


def _without_the_last(recent: RecentHits | None) -> RecentHits:
    hits = recent.hits if recent else []
    return RecentHits(hits=[*hits[:-1], *((at, count - 1) for at, count in hits[-1:] if count > 1)])
