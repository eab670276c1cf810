"""Sends each tournament that sockets watch to them, as it changes."""

import asyncio
from dataclasses import dataclass, field

from stakehall.messages.calls.tournaments import FindTournament, FindTournamentSummary, TournamentChanged
from stakehall.messages.names import TOURNAMENT_ID
from stakehall.messages.naming import name_lists
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.tournaments import no_such_tournament
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context
from stakehall.transport.waiting import wait_or_timeout
from stakehall_gateway.accounts.names import Names
from stakehall_gateway.sockets.registry import Socket
from stakehall_gateway.sockets.sent_frames import TournamentStateFrame
from stakehall_gateway.watch_links import WatchLinks

MAX_WATCHED = 8

_LEAST_PAUSE_S = 0.1
_BYTES_A_SECOND = 4_000_000
"""For one tournament. A large one with many watchers is sent less often."""
_RETRY_S = 0.5
_RECHECK_S = 10
"""News of a change may be lost."""


def known_tournament(tournament: str) -> str:
    """Refuses an id that cannot be a tournament's, before it gets into any subject."""
    if not TOURNAMENT_ID.fullmatch(tournament):
        raise no_such_tournament()
    return tournament


@dataclass
class _TournamentWatch:
    is_admitted: bool = False
    version: int = 0
    rounds_from: int = 0
    """How many rounds it has that can no longer change."""


@dataclass
class _Followers:
    watches: dict[Socket, _TournamentWatch] = field(default_factory=dict)
    news: asyncio.Event = field(default_factory=asyncio.Event)


class TournamentFeed:
    def __init__(self, context: Context, names: Names, links: WatchLinks) -> None:
        self._links = links
        self._context = context
        self._names = names
        self._audiences: dict[str, _Followers] = {}
        self._watched: dict[Socket, set[str]] = {}
        self._unserved: asyncio.Queue[str] = asyncio.Queue()

    async def watch(self, socket: Socket, tournament: str, key: str | None) -> None:
        """Watching again sends the whole tournament again."""
        self.unwatch(socket, tournament)
        watch = _TournamentWatch()
        try:
            audience = self._add(socket, known_tournament(tournament), watch)
            await self._context.bus.call(
                FindTournamentSummary(tournament=tournament, viewer=self._links.viewer_on(socket, key))
            )
        except Refusal:
            if (found := self._audiences.get(tournament)) and found.watches.get(socket) is watch:
                self.unwatch(socket, tournament)
            raise
        watch.is_admitted = True
        audience.news.set()

    def unwatch(self, socket: Socket, tournament: str) -> None:
        if tournament in (watched := self._watched.get(socket, set())):
            watched.remove(tournament)
            del (audience := self._audiences[tournament]).watches[socket]
            if not audience.watches:
                audience.news.set()

    def forget(self, socket: Socket) -> None:
        for tournament in list(self._watched.get(socket, ())):
            self.unwatch(socket, tournament)
        self._watched.pop(socket, None)

    async def run(self) -> None:
        with self._context.bus.hearing(TournamentChanged, self._on_news):
            async with asyncio.TaskGroup() as tasks:
                while True:
                    tasks.create_task(self._serve(await self._unserved.get()))

    def _add(self, socket: Socket, tournament: str, watch: _TournamentWatch) -> _Followers:
        if len(watched := self._watched.setdefault(socket, set())) >= MAX_WATCHED:
            raise Refusal("invalid", f"a socket watches at most {MAX_WATCHED} tournaments; unwatch one")
        watched.add(tournament)
        if tournament not in self._audiences:
            self._audiences[tournament] = _Followers()
            self._unserved.put_nowait(tournament)
        self._audiences[tournament].watches[socket] = watch
        return self._audiences[tournament]

    def _on_news(self, news: TournamentChanged) -> None:
        if audience := self._audiences.get(news.tournament):
            audience.news.set()

    async def _serve(self, tournament: str) -> None:
        audience = self._audiences[tournament]
        while audience.watches:
            await wait_or_timeout(audience.news, _RECHECK_S)
            audience.news.clear()
            pause_s = _LEAST_PAUSE_S
            try:
                for first in {each.rounds_from for each in audience.watches.values() if each.is_admitted}:
                    pause_s += await self._send(tournament, audience, first) / _BYTES_A_SECOND
            except Refusal:
                audience.news.set()
                pause_s = _RETRY_S
            await asyncio.sleep(pause_s)
        del self._audiences[tournament]

    async def _send(self, tournament: str, audience: _Followers, first: int) -> int:
        """To those who need its rounds from `first` on. Returns how many bytes that was in all."""
        call = FindTournament(tournament=tournament, viewer=ADMIN, rounds_from=first)
        shown = await self._context.bus.call(call)
        with_ids = TournamentStateFrame(rounds_from=first, tournament=shown).encode()
        frame = await self._names.shown(self._names.in_json, with_ids, name_lists)
        sent = 0
        for socket, watch in audience.watches.items():
            if watch.is_admitted and watch.rounds_from == first and watch.version < shown.version:
                watch.version, watch.rounds_from = shown.version, max(0, shown.round - 1)
                socket.outbox.put(frame)
                sent += len(frame)
        return sent
