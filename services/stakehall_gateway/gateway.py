"""What the routes and sockets of one gateway share."""

import asyncio

from stakehall.messages.calls.replicas import Alive
from stakehall.messages.names import MATCH_ID, partition_of
from stakehall.messages.records.accounts import LoginsChanged
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context
from stakehall.service.roster import Roster
from stakehall.service.views import ViewFeed
from stakehall_gateway.accounts.directory import Accounts
from stakehall_gateway.accounts.logins import Logins
from stakehall_gateway.admin.bans import Bans
from stakehall_gateway.admin.logins import AdminLogins
from stakehall_gateway.admin.refunds import Refunds
from stakehall_gateway.admin.trail import Trail
from stakehall_gateway.chat import Chat
from stakehall_gateway.http.addresses import Addresses
from stakehall_gateway.presence import PresenceReporter
from stakehall_gateway.quotas import Quotas
from stakehall_gateway.rooms import Rooms
from stakehall_gateway.sockets.lobby import LobbyFeed
from stakehall_gateway.sockets.registry import Sockets

NEEDED_FOR_A_MATCH = ("matchmaking", "wallet", "table", "clock")


class Gateway:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.bus = context.bus
        self.limits = Quotas(context)
        self.trail = Trail(context.connection)
        self.addresses = Addresses(context)
        self.accounts = Accounts(context, self.addresses)
        self.bans = Bans(context.connection, self._cut_off_banned)
        self.logins = Logins(context, self.accounts, self.bans)
        self.admin_logins = AdminLogins(context, self.accounts.passwords, self.accounts.guesses)
        self.chat = Chat(context)
        self.refunds = Refunds(context)
        self.sockets = Sockets(self.logins)
        self.lobby = LobbyFeed(context, self.sockets)
        self.presence = PresenceReporter(context, self.sockets)
        self.views = context.one(ViewFeed)
        self.rooms = Rooms(context, self.sockets, self.views)
        self.roster = Roster(silence_s=context.settings.lease_time / 1000)
        self._has_buckets = False

    def lacking(self) -> list[str]:
        """What must still come up before a match can be played."""
        if not (self.context.connection.connected and self._has_buckets):
            return ["the store"]
        return [service for service in NEEDED_FOR_A_MATCH if not self.roster.is_served(service)]

    def admit(self, player: str = "", address: str = "") -> None:
        """Refuses a banned address or player, and everybody until the bans and settings are known."""
        if not self._has_buckets:
            raise Unavailable("the hall is starting, and waiting for its store; try again")
        self.bans.check(player, address)

    def known_match(self, match: str) -> str:
        """Refuses an id that cannot be a match's, before it gets into any subject."""
        if MATCH_ID.fullmatch(match):
            partition = partition_of(match)
            if partition < self.context.settings.partitions or partition < self.roster.shares("table"):
                return match
        raise Refusal("not_found", "there is no such match", cause="no_such_match")

    async def run(self) -> None:
        with self.bus.hearing(Alive, self.roster.hear), self.bus.hearing(LoginsChanged, self._on_logins):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.views.run())
                tasks.create_task(self.sockets.run())
                tasks.create_task(self.rooms.run())
                tasks.create_task(self.lobby.run())
                tasks.create_task(self.presence.run())
                tasks.create_task(self.addresses.run())
                await self._ensure_streams()
                tasks.create_task(self.accounts.names.complete())
                tasks.create_task(self.bans.run())
                tasks.create_task(self.chat.run())
                for ready in (self.context.edits.loaded, self.bans.mirror.loaded, self.chat.following):
                    await ready.wait()
                self._has_buckets = True

    async def _ensure_streams(self) -> None:
        buckets = (
            self.accounts.bucket,
            self.accounts.names.bucket,
            self.accounts.guesses.bucket,
            self.accounts.guesses.usual,
            self.logins.bucket,
            self.addresses.bucket,
            self.admin_logins.password,
            self.admin_logins.tokens,
            self.bans.mirror.bucket,
            self.context.edits.bucket,
        )
        await asyncio.gather(self.trail.stream.ensure(), *(bucket.stream.ensure() for bucket in buckets))

    def _cut_off_banned(self) -> None:
        for socket in self.sockets:
            try:
                self.bans.check(socket.player, socket.address)
            except Refusal as refusal:
                socket.cut_off(refusal)

    def _on_logins(self, changed: LoginsChanged) -> None:
        self.logins.doubt(changed.player)
        self.sockets.doubt(changed.player)
