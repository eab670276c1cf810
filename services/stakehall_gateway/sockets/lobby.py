"""Passes the lobby's news to the sockets that follow it, and to the players whom it concerns."""

import asyncio
from contextlib import suppress

from stakehall.messages.calls.lobby import AskOverview
from stakehall.messages.calls.lobby_news import LobbyLoaded, LobbyNews
from stakehall.messages.naming import name_lists
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context
from stakehall_gateway.accounts.names import Names
from stakehall_gateway.sockets.registry import Socket, Sockets
from stakehall_gateway.sockets.sent_frames import OverviewFrame, RefreshFrame

_PAUSE_S = 0.25
"""Between overviews, so that however many sockets ask, matchmaking is asked four times a second at most."""
MOST_NEWS_A_SECOND = 500
"""For those who follow the lobby. Past it, they get an overview at the end of that second instead."""


class LobbyFeed:
    def __init__(self, context: Context, sockets: Sockets, names: Names) -> None:
        self._context = context
        self._sockets = sockets
        self._names = names
        self._following: set[Socket] = set()
        self._owed: set[Socket] = set()
        """Those that wait for an overview."""
        self._meanwhile: list[bytes] | None = None
        """The news that has come since an overview was asked for."""
        self._wanted = asyncio.Event()
        self._news_this_second = 0

    def follow(self, socket: Socket) -> None:
        self._following.discard(socket)
        self._owed.add(socket)
        self._wanted.set()

    def unfollow(self, socket: Socket) -> None:
        self._following.discard(socket)
        self._owed.discard(socket)

    async def run(self) -> None:
        bus = self._context.bus
        self._context.connection.on_connect.append(self._doubt)
        with bus.hearing(LobbyNews, self._on_news), bus.hearing(LobbyLoaded, lambda _: self._doubt()):
            while True:
                await self._wanted.wait()
                with suppress(Unavailable):
                    await self._send_overview()
                await asyncio.sleep(_PAUSE_S)

    async def _send_overview(self) -> None:
        """News may overtake the overview, so it is sent again behind it. Each frame holds a whole state."""
        meanwhile: list[bytes] = []
        self._meanwhile = meanwhile
        try:
            overview = await self._context.bus.call(AskOverview())
        finally:
            self._meanwhile = None
        for frame in (OverviewFrame(**vars(overview)).encode(), *meanwhile):
            self._names.pass_on(self._send, frame, set(self._owed))
        self._following |= self._owed
        self._owed.clear()
        self._wanted.clear()

    def _on_news(self, news: LobbyNews) -> None:
        frame = news.frame.encode()
        sockets = {socket for player in news.players for socket in self._sockets.of(player)}
        if news.is_for_every_socket:
            sockets = set(self._sockets)
        elif news.is_public and (self._following or self._owed) and self._has_room():
            sockets |= self._following
            if self._meanwhile is not None:
                self._meanwhile.append(frame)
        if sockets:
            self._names.pass_on(self._send, frame, sockets)

    def _has_room(self) -> bool:
        if not self._news_this_second:
            asyncio.get_running_loop().call_later(1, self._end_second)
        self._news_this_second += 1
        return self._news_this_second <= MOST_NEWS_A_SECOND

    def _end_second(self) -> None:
        if self._news_this_second > MOST_NEWS_A_SECOND:
            self._follow_afresh()
        self._news_this_second = 0

    def _follow_afresh(self) -> None:
        for socket in list(self._following):
            self.follow(socket)

    def _send(self, frame: bytes, sockets: set[Socket]) -> None:
        named = self._names.in_json(frame, name_lists)
        for socket in sockets:
            socket.outbox.put(named)

    def _doubt(self) -> None:
        """News may have been lost."""
        self._follow_afresh()
        for socket in self._sockets:
            if socket.player:
                socket.outbox.put_frame(RefreshFrame())
