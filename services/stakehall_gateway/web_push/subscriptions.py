"""The devices on which each player has asked for notices, and the hall's key."""

import asyncio
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.admin import Ban
from stakehall.messages.records.web_push import PushSubscription, VapidKey
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.logins import Logins
from stakehall_gateway.admin.bans import Bans

MAX_SUBSCRIPTIONS = 10
"""Of one account. Another ends the oldest."""

_KEY_ID = "hall"
_LOCK = "push"
_LOOK_EVERY_S = 1.0


class PushSubscriptions:
    def __init__(self, registry: Registry, logins: Logins, bans: Bans) -> None:
        self.by_login = registry.of(PushSubscription)
        self.by_player: dict[str, set[str]] = {}
        """The logins of each subscriber."""
        self.on_subscriber: list[Callable[[str], object]] = []
        """Each is told of a player whose first subscription has come, or whose last has gone."""
        self._registry = registry
        self._logins = logins
        self._bans = bans
        self._by_endpoint: dict[str, str] = {}
        self._doubted: set[str] = set()
        registry.follow(PushSubscription, self._on_change)
        registry.follow(Login, lambda _, old, __: self._doubt(old.player if old else None))
        registry.follow(Account, lambda player, *_: self._doubt(player))
        registry.follow(Ban, lambda _, __, ban: self._doubt(ban.player if ban else None))

    async def key(self) -> VapidKey:
        """The first gateway that needs it makes it."""
        keys = self._registry.of(VapidKey)
        if _KEY_ID not in keys:
            await self._registry.write(lambda: {} if _KEY_ID in keys else {VapidKey.key(_KEY_ID): _new_key()})
        return keys[_KEY_ID]

    def of(self, player: str) -> dict[str, PushSubscription]:
        """Those in force, by login, the oldest first."""
        logins = set() if self._bans.covering(player) else self.by_player.get(player, set())
        held = [(login, self.by_login[login]) for login in logins if self._logins.is_in_force(login)]
        return dict(sorted(held, key=lambda each: each[1].created_at))

    async def add(self, login: str, subscription: PushSubscription) -> None:
        """It replaces the login's own, and any other with its endpoint: a browser has one user at a time."""

        def decide() -> EntryChanges:
            if not self._logins.is_in_force(login):
                raise Refusal("unauthorized", "this token has just ended; log in again")
            same = self._by_endpoint.get(subscription.endpoint)
            others = [each for each in self.of(subscription.player) if each not in (login, same)]
            ended = filter(None, [same, *others[: 1 - MAX_SUBSCRIPTIONS]])
            return {**dict.fromkeys(map(subscription.key, ended)), subscription.key(login): subscription}

        await self._registry.write(decide, _LOCK)

    async def remove(self, login: str, only: PushSubscription | None = None) -> None:
        """With `only`, one that has taken its place meanwhile stays."""

        def decide() -> EntryChanges:
            stored = self.by_login.get(login)
            return {PushSubscription.key(login): None} if stored and only in (None, stored) else {}

        await self._registry.write(decide)

    async def delete_ended(self, player: str) -> None:
        """Those whose login has ended, and all of a player who is banned or erased."""
        if self._ended(player):
            await self._registry.write(partial(self._ended, player))

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                for player in list(self._doubted):
                    await self.delete_ended(player)
                    if not self._ended(player):
                        self._doubted.discard(player)
            await asyncio.sleep(_LOOK_EVERY_S)

    def _ended(self, player: str) -> EntryChanges:
        ended = self.by_player.get(player, set()) - self.of(player).keys()
        return dict.fromkeys(map(PushSubscription.key, ended))

    def _doubt(self, player: str | None) -> None:
        if player and player in self.by_player:
            self._doubted.add(player)

    def _on_change(self, login: str, old: PushSubscription | None, new: PushSubscription | None) -> None:
        player = next(each.player for each in (new, old) if each)
        was_subscriber = player in self.by_player
        if old and self._by_endpoint.get(old.endpoint) == login:
            del self._by_endpoint[old.endpoint]
        logins = self.by_player.setdefault(player, set())
        if new:
            logins.add(login)
            self._by_endpoint[new.endpoint] = login
            self._doubted.add(player)
        elif logins == {login}:
            del self.by_player[player]
        else:
            logins.remove(login)
        for listener in self.on_subscriber if was_subscriber != (player in self.by_player) else ():
            listener(player)


def _new_key() -> VapidKey:
    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_numbers().private_value.to_bytes(32)
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return VapidKey(private=_base64url(private), public=_base64url(public))


def _base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
