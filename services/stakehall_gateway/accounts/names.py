"""Turns the ids in other services' answers into names, just before they are shown."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import orjson

from stakehall.messages.names import is_bot, neutral_name
from stakehall.messages.naming import Naming, name_snapshot
from stakehall.messages.records.accounts import Account, ErasedAccount
from stakehall.messages.refusals import Unavailable
from stakehall.store.registry import Registry

T = TypeVar("T")

MAX_CACHED_LINEUPS = 20_000

_AFTER_PLAYERS = b'],"match":"'
_NO_ROOM = b',"room":null,'
_ROOM_WITHIN = 128
"""Bytes after the players, which is past the longest match id and game."""


class UnknownPlayer(Exception):
    """Another gateway may have made the account a moment ago."""


class Names:
    """`of`, `in_json` and `in_snapshot` may raise UnknownPlayer: call them through `shown` or `pass_on`."""

    def __init__(self, registry: Registry) -> None:
        self.changes = 0
        """Rises whenever a name that may have been shown changes."""
        self._registry = registry
        self._accounts = registry.of(Account)
        self._erased = registry.of(ErasedAccount)
        self._lost: set[str] = set()
        """Ids that the store had no account for when it was asked."""
        self._lineups: dict[bytes, bytes] = {}
        """The start of a snapshot up to the end of its players, with ids and with names."""
        self._last_room = (b"", b"")
        """A crowd of spectators shares one snapshot."""
        self._held: deque[Callable[[], object]] = deque()
        self._releasing: asyncio.Task[None] | None = None
        registry.follow(Account, self._on_account)

    def of(self, player: str) -> str:
        if account := self._accounts.get(player):
            return account.name
        if is_bot(player):
            return player
        if player not in self._lost and player not in self._erased:
            raise UnknownPlayer(player)
        return neutral_name(player)

    def in_json(self, json: bytes, naming: Naming) -> bytes:
        naming(value := orjson.loads(json), self.of)
        return orjson.dumps(value)

    def in_snapshot(self, json: bytes) -> bytes:
        """A match's has its players first and nowhere else, so the rest is not parsed."""
        end = json.find(_AFTER_PLAYERS)
        if end < 0 or json.find(_NO_ROOM, end, end + _ROOM_WITHIN) < 0:
            if json != self._last_room[0]:
                self._last_room = json, self.in_json(json, name_snapshot)
            return self._last_room[1]
        if not (named := self._lineups.get(lineup := json[:end])):
            if len(self._lineups) >= MAX_CACHED_LINEUPS:
                self._lineups.clear()
            named = self._lineups[lineup] = self.in_json(lineup + b"]}", name_snapshot)[:-2]
        return named + json[end:]

    async def shown(self, show: Callable[..., T], *arguments: Any) -> T:
        """Calls `show`, and again after reading the store if it meets an id that is not known yet."""
        while True:
            try:
                return show(*arguments)
            except UnknownPlayer as unknown:
                with suppress(Unavailable):
                    await self._registry.catch_up()
                if (player := unknown.args[0]) not in self._accounts:
                    self._lost.add(player)

    def pass_on(self, show: Callable[..., object], *arguments: Any) -> None:
        """Like `shown` with no task, for frames. While one waits, later ones do too, to stay in order."""
        if not self._held:
            try:
                show(*arguments)
                return
            except UnknownPlayer:
                self._releasing = asyncio.create_task(self._release())
        self._held.append(partial(show, *arguments))

    async def _release(self) -> None:
        try:
            while self._held:
                await self.shown(self._held[0])
                self._held.popleft()
        finally:
            self._held.clear()

    def _on_account(self, player: str, old: Account | None, new: Account | None) -> None:
        if player in self._lost or (old and old.name != (new and new.name)):
            self.changes += 1
            self._lost.discard(player)
            self._lineups.clear()
            self._last_room = (b"", b"")
