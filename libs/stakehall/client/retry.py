"""How long to keep trying."""

import asyncio
import random
import time

from stakehall.messages.refusals import Refusal

_FIRST_WAIT_S = 0.05
_LONGEST_WAIT_S = 1.0


class Patience:
    """Waits twice as long each time, with jitter, so that a crowd does not come back all at once."""

    def __init__(self, total_s: float) -> None:
        self._until = time.monotonic() + total_s
        self._wait_s = _FIRST_WAIT_S

    async def wait(self, refusal: Refusal) -> None:
        """Raises the refusal, unless it is one that passes and there is time left."""
        asked_s = refusal.facts.get("retry_after_ms", 0) / 1000
        passes = refusal.code == "unavailable" or (refusal.code == "rate_limited" and 0 < asked_s <= 2)
        if not passes or time.monotonic() >= self._until:
            raise refusal
        await asyncio.sleep(max(asked_s, random.uniform(0.5, 1) * self._wait_s))
        self._wait_s = min(2 * self._wait_s, _LONGEST_WAIT_S)


def refusal_in(fields: dict[str, object]) -> Refusal:
    """From a problem document, or a `refused` frame."""
    envelope = ("type", "title", "status", "id", "match")
    return Refusal.of({name: value for name, value in fields.items() if name not in envelope})
