"""Tells the table service who has subscribed, and the other gateways which of them are looking."""

import asyncio
import secrets
from collections.abc import Iterator, Sequence

from stakehall.messages.calls.table import PartitionTaken
from stakehall.messages.calls.web_push import PlayersLooking, PushSubscribers
from stakehall.service.context import Context
from stakehall.transport.waiting import wait_or_timeout
from stakehall_gateway.sockets.registry import Sockets
from stakehall_gateway.web_push.subscriptions import PushSubscriptions

_PLAYERS_IN_A_NOTICE = 2000
_REPORTS_BEFORE_LAPSE = 3
_REPEAT_SUBSCRIBERS_S = 60
_GATHER_S = 0.1
"""A table replica takes several partitions at once."""


class PushReports:
    def __init__(self, context: Context, sockets: Sockets, subscriptions: PushSubscriptions) -> None:
        self._context = context
        self._bus = context.bus
        self._sockets = sockets
        self._subscriptions = subscriptions
        self._name = secrets.token_hex(6)
        self._looking: set[str] = set()
        self._may_have_missed = asyncio.Event()

    async def run(self) -> None:
        """Call it once the registry is loaded."""
        self._sockets.on_attention.append(self._report_change)
        self._subscriptions.on_subscriber.append(self._on_subscriber)
        self._context.connection.on_connect.append(self._may_have_missed.set)
        self._may_have_missed.set()
        for player in self._sockets.players():
            self._report_change(player)
        with self._bus.hearing(PartitionTaken, lambda _: self._may_have_missed.set()):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._repeat_looking())
                tasks.create_task(self._repeat_subscribers())

    async def _repeat_looking(self) -> None:
        while True:
            await asyncio.sleep(self._context.settings.away_after / 1000 / _REPORTS_BEFORE_LAPSE)
            for players in _in_parts([*self._looking]):
                self._bus.announce(PlayersLooking(gateway=self._name, players=players))

    async def _repeat_subscribers(self) -> None:
        while True:
            await wait_or_timeout(self._may_have_missed, _REPEAT_SUBSCRIBERS_S)
            await asyncio.sleep(_GATHER_S)
            may_have_missed = self._may_have_missed.is_set()
            self._may_have_missed.clear()
            for players in _in_parts([*self._subscriptions.by_player]):
                self._bus.announce(PushSubscribers(players=players, may_have_missed=may_have_missed))

    def _on_subscriber(self, player: str) -> None:
        self._report_change(player)
        is_subscribed = player in self._subscriptions.by_player
        self._bus.announce(PushSubscribers(players=(player,), are_subscribed=is_subscribed))

    def _report_change(self, player: str) -> None:
        is_looking = player in self._subscriptions.by_player and any(
            not (socket.is_hidden or socket.is_passive) for socket in self._sockets.of(player)
        )
        if is_looking != (player in self._looking):
            self._looking ^= {player}
            self._bus.announce(PlayersLooking(gateway=self._name, players=(player,), are_looking=is_looking))


def _in_parts(players: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for first in range(0, len(players), _PLAYERS_IN_A_NOTICE):
        yield tuple(players[first : first + _PLAYERS_IN_A_NOTICE])
