"""What one caller may do and hold, and what this gateway takes on in all."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context
from stakehall_gateway.http.addresses import network_of
from stakehall_gateway.rates.allowance import Allowance
from stakehall_gateway.rates.hall_rate import HallRate

COSTLY_READS_AT_ONCE = 16
MAX_COSTLY_READS_WAITING = 256

_OVERLOAD_WAIT_MS = 1000
_CAP_WAIT_MS = 10_000
"""Only advice: no wait frees a place that the caller is holding."""


def overloaded(what: str) -> Refusal:
    detail = f"the hall has all the {what} that it can take; try again"
    return Refusal("unavailable", detail, retry_after_ms=_OVERLOAD_WAIT_MS)


class GatewayRate:
    """The limit named `key`, for each account, or for each address where nobody is logged in."""

    def __init__(self, context: Context, key: str, seconds: float, complaint: str) -> None:
        self._context = context
        self._key = key
        self._allowance = Allowance(seconds, complaint)

    def count(self, player: str = "", address: str = "") -> None:
        settings = self._context.settings
        if settings.rate_limits:
            self._allowance.count(player or network_of(address), getattr(settings.limits, self._key))


class Cap:
    """The limits named `things`, `things_per_account` and `things_per_address`. Empty names do not count."""

    def __init__(self, context: Context, things: str) -> None:
        self._context = context
        self._things = things
        self._total = 0
        self._held: Counter[str] = Counter()
        """By player and by network, which never look alike."""

    def take(self, player: str = "", address: str = "") -> None:
        """Raises Refusal, and then takes nothing."""
        settings, network = self._context.settings, network_of(address)
        if network and settings.rate_limits:
            self._check(network, "address")
        if player:
            self._check(player, "account")
        if self._total >= getattr(settings.limits, self._things):
            raise overloaded(self._things)
        self._total += 1
        self._add(1, player, network)

    def claim(self, player: str) -> None:
        """Puts a player's name to one that was taken without it."""
        if player:
            self._check(player, "account")
            self._add(1, player)

    def disclaim(self, player: str) -> None:
        self._add(-1, player)

    def give_back(self, player: str = "", address: str = "") -> None:
        self._total -= 1
        self._add(-1, player, network_of(address))

    def _check(self, holder: str, kind: str) -> None:
        most = getattr(self._context.settings.limits, f"{self._things}_per_{kind}")
        if self._held[holder] >= most:
            detail = f"an {kind} may have {most} {self._things} at once; end one first"
            raise Refusal("rate_limited", detail, retry_after_ms=_CAP_WAIT_MS)

    def _add(self, step: int, *holders: str) -> None:
        for holder in filter(None, holders):
            self._held[holder] += step
            if not self._held[holder]:
                del self._held[holder]


class Quotas:
    def __init__(self, context: Context) -> None:
        self.moves = GatewayRate(context, "moves_in_10s", 10, "you are moving too fast")
        self.requests = GatewayRate(context, "requests_in_10s", 10, "you are asking too fast")
        self.admin_requests = GatewayRate(context, "requests_in_10s", 10, "you are asking too fast")
        """Apart, so that no crowd at the admin's address uses them up."""
        self.logins = HallRate(context, "logins_a_minute", 60, "too many logins have come from you")
        self.sign_ups = HallRate(context, "sign_ups_an_hour", 3600, "too many sign-ups from your address")
        self.guests = HallRate(context, "guests_an_hour", 3600, "too many guests from your address")
        self.renames = HallRate(context, "renames_an_hour", 3600, "you have changed your name too often")
        self.exports = HallRate(context, "exports_an_hour", 3600, "you have exported your data too often")
        self.subscriptions = HallRate(context, "subscriptions_an_hour", 3600, "you have subscribed too often")
        self.notices = HallRate(context, "notices_an_hour", 3600, "too many notices")
        self.tournaments = HallRate(
            context, "tournaments_an_hour", 3600, "you have made too many tournaments"
        )
        self.connections = Cap(context, "connections")
        self.sockets = Cap(context, "sockets")
        self.watches = Cap(context, "watches")
        self._costly_reads = GatewayRate(
            context, "costly_reads_a_minute", 60, "you are fetching too much history"
        )
        self._costly_in_hand = 0
        self._costly_turns = asyncio.Semaphore(COSTLY_READS_AT_ONCE)

    @asynccontextmanager
    async def costly_read(self, player: str, address: str) -> AsyncIterator[None]:
        """They take turns, since each may replay a whole match on the table that is serving moves."""
        self._costly_reads.count(player, address)
        if self._costly_in_hand >= COSTLY_READS_AT_ONCE + MAX_COSTLY_READS_WAITING:
            raise overloaded("requests for history")
        self._costly_in_hand += 1
        try:
            async with self._costly_turns:
                yield
        finally:
            self._costly_in_hand -= 1
