"""What the routes and sockets of one gateway share."""

import asyncio

from stakehall.events.accounts import LoginsChanged
from stakehall.events.names import MATCH_ID, partition_of
from stakehall.events.refusals import Refusal
from stakehall.events.replicas import Alive
from stakehall.log import Roster
from stakehall.service import Context, ViewFeed
from stakehall_gateway.accounts import Accounts
from stakehall_gateway.addresses import Addresses
from stakehall_gateway.logins import Logins
from stakehall_gateway.sockets.registry import Sockets
from stakehall_gateway.trail import Trail

NEEDED_FOR_A_MATCH = ("matchmaking", "wallet", "table", "clock")


class Gateway:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.bus = context.bus
        self.trail = Trail(context.link)
        self.addresses = Addresses(context)
        self.accounts = Accounts(context)
        self.logins = Logins(context, self.accounts)
        self.sockets = Sockets(self.logins)
        self.views = ViewFeed(context)
        self.roster = Roster(silence_s=context.settings.lease_time / 1000)
        self._has_buckets = False

    def lacking(self) -> list[str]:
        """What must still come up before a match can be played."""
        if not (self.context.link.connected and self._has_buckets):
            return ["the store"]
        return [service for service in NEEDED_FOR_A_MATCH if not self.roster.is_served(service)]

    def known_match(self, match: str) -> str:
        """Refuses an id that cannot be a match's, before it gets into any subject."""
        if MATCH_ID.fullmatch(match):
            partition = partition_of(match)
            if partition < self.context.settings.partitions or partition < self.roster.shares("table"):
                return match
        raise Refusal("not_found", "there is no such match")

    async def run(self) -> None:
        with self.bus.hearing(Alive, self.roster.hear), self.bus.hearing(LoginsChanged, self._on_logins):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.views.run())
                tasks.create_task(self.sockets.run())
                tasks.create_task(self.addresses.run())
                await self.trail.stream.ensure()
                await self.addresses.bucket.stream.ensure()
                await self.accounts.bucket.stream.ensure()
                await self.logins.bucket.stream.ensure()
                self._has_buckets = True

    def _on_logins(self, changed: LoginsChanged) -> None:
        self.logins.doubt(changed.player)
        self.sockets.doubt(changed.player)
