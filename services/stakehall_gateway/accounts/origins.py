"""Where a try at a password comes from, and whether the password's owner has been there."""

import hashlib
from dataclasses import dataclass, field

from stakehall.messages.records.accounts import UsualOrigins
from stakehall.store.layout import GATEWAY_BUCKETS
from stakehall_gateway.http.addresses import network_of

MAX_USUAL = 16
"""Addresses and devices together, for each account. The one that was used longest ago goes first."""
KEEP_MS = GATEWAY_BUCKETS["ORIGINS"]

STRANGERS = ""

_RENEW_MS = 86_400_000


@dataclass(frozen=True)
class Origin:
    address: str
    device: str | None = None
    """A secret that the client made up, and sends with every login."""
    salt: str = field(default="", repr=False)
    """The account's key. Once that is erased, a hash confirms no guess at an address."""

    @property
    def marks(self) -> list[str]:
        """Hashes of the device and of the address, the surer first."""
        parts = {"device": self.device, "address": network_of(self.address)}
        return [
            hashlib.sha256(f"{self.salt}{kind} {text}".encode()).hexdigest()[:32]
            for kind, text in parts.items()
            if text
        ]


def count_for(origin: Origin, usual: UsualOrigins | None, last_address: str | None, now: int) -> str:
    """Names the count that a try goes on: a usual origin's own, or else the one that strangers share."""
    known = {*_fresh(usual, now), *Origin(last_address or "", salt=origin.salt).marks}
    return next((mark for mark in origin.marks if mark in known), STRANGERS)


def is_news(origin: Origin, usual: UsualOrigins | None, now: int) -> bool:
    """Whether a login from there is worth a write."""
    seen = _fresh(usual, now)
    return any(mark not in seen or seen[mark] < now - _RENEW_MS for mark in origin.marks)


def with_origin(origin: Origin, now: int, usual: UsualOrigins | None) -> UsualOrigins:
    seen = _fresh(usual, now) | dict.fromkeys(origin.marks, now)
    return UsualOrigins(seen=dict(sorted(seen.items(), key=lambda pair: pair[1])[-MAX_USUAL:]))


def _fresh(usual: UsualOrigins | None, now: int) -> dict[str, int]:
    return {mark: at for mark, at in (usual.seen if usual else {}).items() if at > now - KEEP_MS}
