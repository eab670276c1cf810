"""What the routes and sockets of one gateway share."""

import asyncio
import hmac
from contextlib import suppress
from functools import partial

from stakehall.messages.base import Versioned
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.calls.table import AskAccess
from stakehall.messages.calls.tournaments import FindTournamentSummary
from stakehall.messages.names import MATCH_ID, TOURNAMENT_ID, is_room, partition_of
from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.admin import AdminLogin, AdminPassword, Edits
from stakehall.messages.records.privacy import ADMIN, no_such_match
from stakehall.messages.records.registry import ACCOUNTS, TRAIL
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import SPECTATOR
from stakehall.service.context import Context
from stakehall.service.roster import Roster
from stakehall.service.views import ViewFeed
from stakehall.store.layout import GATEWAY_BUCKETS, gateway_bucket
from stakehall.store.registry import EntryChanges
from stakehall_gateway.accounts.blocks import Blocks
from stakehall_gateway.accounts.directory import Accounts
from stakehall_gateway.accounts.erasure import Erasure
from stakehall_gateway.accounts.guests import Guests
from stakehall_gateway.accounts.logins import Logins
from stakehall_gateway.accounts.names import Names
from stakehall_gateway.accounts.sign_up_codes import SignUpCodes
from stakehall_gateway.accounts.visits import Visits
from stakehall_gateway.admin.bans import Bans
from stakehall_gateway.admin.flags import FlagReview
from stakehall_gateway.admin.logins import AdminLogins
from stakehall_gateway.admin.refunds import Refunds
from stakehall_gateway.admin.trail import Trail
from stakehall_gateway.chat import Chat
from stakehall_gateway.chess_games import ChessGames
from stakehall_gateway.http.addresses import Addresses
from stakehall_gateway.page.sources import PageSources
from stakehall_gateway.presence import PresenceReporter
from stakehall_gateway.rates.quotas import Quotas
from stakehall_gateway.rooms import Rooms
from stakehall_gateway.signatures import Signatures
from stakehall_gateway.sockets.lobby import LobbyFeed
from stakehall_gateway.sockets.outbox import Flusher
from stakehall_gateway.sockets.registry import Sockets
from stakehall_gateway.sockets.sent_frames import RenamedFrame
from stakehall_gateway.sockets.tournaments import TournamentFeed
from stakehall_gateway.tournaments import NamedTournaments
from stakehall_gateway.watch_links import WatchLinks
from stakehall_gateway.web_push.notifier import PushNotifier
from stakehall_gateway.web_push.subscriptions import PushSubscriptions

NEEDED_FOR_PLAY = ("matchmaking", "tournaments", "wallet", "table", "clock")

_FORGET_LAPSED_S = 600
_FORGOTTEN_AT_ONCE = 500


class Gateway:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.bus = context.bus
        self.limits = Quotas(context)
        self.registry = context.registry(ACCOUNTS)
        trail = context.registry(TRAIL)
        self._registries = (context.edits, self.registry, trail)
        self.trail = Trail(trail, self.registry)
        self.addresses = Addresses(context, self.registry.of(Account))
        self.names = Names(self.registry)
        self.accounts = Accounts(context, self.registry, self.addresses)
        self.bans = Bans(self.registry, self._cut_off_banned)
        self.visits = Visits(context, self.registry)
        self.logins = Logins(context, self.registry, self.bans, self.visits)
        self.sign_up_codes = SignUpCodes(context, self.registry)
        self.guests = Guests(context, self.registry, self.accounts, self.logins, self.bans)
        self.admin_logins = AdminLogins(
            context, self.registry, self.accounts.passwords, self.accounts.guesses
        )
        self.blocks = Blocks(self.registry, self.accounts)
        self.erasure = Erasure(self)
        self.chat = Chat(context, self.registry)
        self.signatures = Signatures(context, self.registry)
        self.chess_games = ChessGames()
        self.page = PageSources(context.catalog)
        self.refunds = Refunds(context)
        self.sockets = Sockets(self.identify)
        self.flusher = Flusher()
        self.links = WatchLinks(self.registry, self.sockets)
        self.lobby = LobbyFeed(context, self.sockets, self.names)
        self.tournaments = TournamentFeed(context, self.names, self.links)
        self.named_tournaments = NamedTournaments(self.bus, self.names)
        self.presence = PresenceReporter(context, self.sockets)
        self.subscriptions = PushSubscriptions(self.registry, self.logins, self.bans)
        self.notifier = PushNotifier(self)
        self.views = context.one(ViewFeed)
        self.rooms = Rooms(context, self.sockets, self.views)
        self.flags = FlagReview(context, trail, self.rooms, self.names)
        self.roster = Roster(silence_s=context.settings.lease_time / 1000)
        self.bus.caller.shares = self.roster.shares
        self._is_loaded = False
        self.registry.follow(Account, self._on_account)
        self.registry.follow(Login, self._on_login)
        self.registry.follow(AdminLogin, self._on_admin_login)
        self.registry.follow(AdminPassword, self._on_admin_login)
        context.edits.follow(Edits, lambda *_: self._cut_off_strangers())

    def lacking(self) -> list[str]:
        """What must still come up before a match can be played."""
        if damaged := [each.name for each in self._registries if each.failure]:
            return [f"a repair of the {name} store (run `stakehall repair`)" for name in damaged]
        connection = self.context.connection
        if not (connection.connected and self._is_loaded) or connection.write_faults.cause:
            return ["the store"]
        return [service for service in NEEDED_FOR_PLAY if not self.roster.is_served(service)]

    def admit(self, player: str = "", address: str = "") -> None:
        """Refuses a banned address or player, and everybody unless the accounts and settings are known."""
        for registry in self._registries:
            registry.check()
        if not self._is_loaded:
            raise Unavailable("the hall is starting, and waiting for its store; try again")
        self.bans.check(player, address)

    def is_admin_token(self, token: str) -> bool:
        secret = self.context.settings.admin_token
        return bool(secret and hmac.compare_digest(token.encode(), secret.get_secret_value().encode()))

    async def identify(self, token: str) -> str:
        """The player whose token it is, or ADMIN. Raises Refusal."""
        if self.is_admin_token(token):
            return ADMIN
        try:
            return (await self.logins.check(token)).player
        except Refusal as refusal:
            if refusal.code == "unauthorized" and await self.admin_logins.holds(token):
                return ADMIN
            raise

    def check_visibility(self, viewer: str) -> None:
        """Refuses a stranger, if this hall shows its players and their play only to members."""
        if viewer == SPECTATOR and self.context.settings.visibility == "members":
            raise Refusal("unauthorized", "this hall is for its members; log in", cause="members_only")

    async def check_viewer(self, match: str, viewer: str) -> None:
        """For what the gateway keeps about a match itself. The table service says who may see it."""
        if not is_room(self.known_match(match)):
            await self.bus.call(AskAccess(match=match, viewer=viewer))

    async def check_listener(self, chat: str, viewer: str) -> None:
        """A chat is a match's, a room's or a tournament's."""
        if TOURNAMENT_ID.fullmatch(chat):
            await self.bus.call(FindTournamentSummary(tournament=chat, viewer=viewer))
        else:
            await self.check_viewer(chat, viewer)

    def known_match(self, match: str) -> str:
        """Refuses an id that cannot be a match's, before it gets into any subject."""
        if MATCH_ID.fullmatch(match):
            partition = partition_of(match)
            if partition < self.context.settings.partitions or partition < self.roster.shares("table"):
                return match
        raise no_such_match()

    async def run(self) -> None:
        with self.bus.hearing(Alive, self.roster.hear):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.views.run())
                tasks.create_task(self.sockets.run())
                tasks.create_task(self.rooms.run())
                tasks.create_task(self.lobby.run())
                tasks.create_task(self.tournaments.run())
                tasks.create_task(self.presence.run())
                tasks.create_task(self.addresses.run())
                tasks.create_task(self.chat.run())
                for registry in self._registries:
                    tasks.create_task(registry.maintain())
                    if registry is not self.context.edits:
                        tasks.create_task(registry.run())
                for name in GATEWAY_BUCKETS:
                    await gateway_bucket(self.context.connection, name, Versioned).stream.ensure()
                for ready in (*(each.loaded for each in self._registries), self.chat.following):
                    await ready.wait()
                self._is_loaded = True
                self.signatures.report()
                tasks.create_task(self.accounts.grants.run())
                tasks.create_task(self.visits.run())
                tasks.create_task(self.guests.show_out(self.sockets.doubt, self.presence.withdraw))
                tasks.create_task(self.erasure.run())
                tasks.create_task(self.notifier.run())
                while True:
                    with suppress(Unavailable):
                        await self.forget_lapsed()
                    await asyncio.sleep(_FORGET_LAPSED_S)

    async def forget_lapsed(self) -> None:
        """Deletes the logins, guests and bans that have run out. None of them can come back into force."""
        keys = [*self.logins.lapsed(), *self.admin_logins.lapsed(), *self.bans.lapsed()]
        for start in range(0, len(keys), _FORGOTTEN_AT_ONCE):
            await self.registry.write(partial(self._without, keys[start : start + _FORGOTTEN_AT_ONCE]))
        await self.guests.forget_lapsed()

    def _without(self, keys: list[str]) -> EntryChanges:
        return dict.fromkeys(filter(self.registry.entry, keys))

    def _cut_off_banned(self) -> None:
        for socket in self.sockets:
            try:
                self.bans.check(socket.player, socket.address)
            except Refusal as refusal:
                socket.cut_off(refusal)

    def _cut_off_strangers(self) -> None:
        for socket in self.sockets.of(SPECTATOR):
            try:
                self.check_visibility(socket.viewer)
            except Refusal as refusal:
                socket.cut_off(refusal)

    def _on_admin_login(self, _: str, old: object, __: object) -> None:
        if old:
            self.sockets.doubt(SPECTATOR)  # the admin's sockets are among those with no player

    def _on_account(self, player: str, old: Account | None, new: Account | None) -> None:
        if old and (not new or new.epoch != old.epoch):
            self.sockets.doubt(player)
        elif old and new and new.name != old.name:
            for socket in self.sockets.of(player):
                socket.outbox.put_frame(RenamedFrame(username=new.name))

    def _on_login(self, _: str, old: Login | None, new: Login | None) -> None:
        if old and not new:
            self.sockets.doubt(old.player)
