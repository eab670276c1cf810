"""Encrypts a notice and posts it to a push service. It is slow to import, so the first notice does that."""

import time
from functools import lru_cache
from typing import Literal

import aiohttp
import structlog
from prometheus_client import Counter
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from stakehall.messages.records.web_push import PushSubscription, VapidKey

TIMEOUT_S = 10
_SIGNED_EVERY_S = 6 * 3600
"""Apple asks that a token be used for an hour at least, and none may last over a day."""

Delivery = Literal["sent", "gone", "busy", "failed"]
"""Only `busy` is sure not to have been delivered, and worth another try."""

_PUSHES = Counter("stakehall_pushes", "Posts to push services", ["outcome"])
_log = structlog.get_logger()


class PushCourier:
    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
            cookie_jar=aiohttp.DummyCookieJar(),
            connector=aiohttp.TCPConnector(limit=0),  # the notifier bounds them
        )

    async def close(self) -> None:
        await self._session.close()

    async def post(
        self, to: PushSubscription, origin: str, key: VapidKey, payload: bytes, ttl_s: int
    ) -> Delivery:
        """`origin` is the endpoint's, and is allowed. The answer's body is never read."""
        pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
        headers = {
            "Authorization": _signed(key, origin, to.site, int(time.time()) // _SIGNED_EVERY_S),
            "Content-Encoding": "aes128gcm",
            "TTL": str(ttl_s),
            "Urgency": "high",
        }
        # pywebpush would post it too, but it follows redirects and reads any answer whole.
        url, body = URL(to.endpoint, encoded=True), pusher.encode(payload)["body"]
        try:
            async with self._session.post(url, data=body, headers=headers, allow_redirects=False) as answer:
                outcome, cause = _delivery(answer.status), str(answer.status)
        except (aiohttp.ClientError, TimeoutError) as error:
            outcome = "busy" if isinstance(error, aiohttp.ClientConnectorError) else "failed"
            cause = type(error).__name__  # its text may quote the endpoint, which is a secret
        _PUSHES.labels(outcome).inc()
        if outcome in ("busy", "failed"):
            _log.warning("a push service did not take a notice", service=origin, cause=cause)
        return outcome


def _delivery(status: int) -> Delivery:
    if status in (404, 410):
        return "gone"
    return "sent" if 200 <= status < 300 else "busy" if status in (429, 503) else "failed"


@lru_cache(maxsize=256)
def _signed(key: VapidKey, origin: str, site: str, period: int) -> str:
    signer = Vapid(Vapid.from_raw(key.private.encode()).private_key, {"no-strict": True})  # any host name
    claims = {"aud": origin, "sub": f"https://{site}", "exp": (period + 2) * _SIGNED_EVERY_S}
    return str(signer.sign(claims)["Authorization"])
