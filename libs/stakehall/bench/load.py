"""Tables that each play one match after another."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from stakehall.bench.clients import LoadHttp, LoadSocket
from stakehall.bench.pace import FixedRate, MovePace
from stakehall.bench.player import Floor, LoadPlayer, Spectator
from stakehall.engine import UnknownGame
from stakehall.local import LocalError
from stakehall.messages.errors import first_failure
from stakehall.messages.refusals import Refusal

EVERY_GAME = "all"

_SETTING_UP_AT_ONCE = 32


@dataclass(frozen=True)
class LoadPlan:
    games: tuple[str, ...] = ("four_in_a_row",)
    """Dealt out to the tables in turn."""
    matches: int = 50
    rate: float | None = None
    """Moves a second in all; None for a closed loop."""
    spectators: int = 0
    """They all follow the first table."""
    stake: int = 10
    options: Mapping[str, object] = field(default_factory=dict)
    plays_again: bool = True
    """If not, a table plays one match."""


class Load:
    def __init__(self, url: str, admin_token: str, plan: LoadPlan, pace: MovePace | None = None) -> None:
        self.plan = plan
        self.http = LoadHttp(url)
        self.floor = Floor(pace or (FixedRate(plan.rate) if plan.rate else MovePace()), self._fail)
        self.sockets: set[LoadSocket] = set()
        self.games: set[str] = set()
        """Those that have a table."""
        self._admin_token = admin_token
        self._names = (f"b{run}-{n:x}" for run in [secrets.token_hex(4)] for n in itertools.count())
        self._spectators: list[Spectator] = []
        self._setting_up = asyncio.Semaphore(_SETTING_UP_AT_ONCE)
        self._failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Entered once every table is playing. A failure at any table ends the block."""
        try:
            games = await self._games()
            self.games = {game for game, _ in games}
            async with asyncio.TaskGroup() as tasks:
                work = [tasks.create_task(self._raise_failure())]
                async with asyncio.TaskGroup() as seating:  # all first, so that no turn runs out meanwhile
                    for _ in range(self.plan.spectators):
                        seating.create_task(self._add_spectator())
                    parties = [seating.create_task(self._party(seats)) for _, seats in games]
                self.floor.pace.restart()
                started = asyncio.Semaphore(0)
                for number, ((game, _), party) in enumerate(zip(games, parties, strict=True)):
                    table = self._keep_playing(game, party.result(), started.release, is_watched=not number)
                    work.append(tasks.create_task(table))
                for _ in games:
                    await started.acquire()
                yield
                for task in work:
                    task.cancel()
        except ExceptionGroup as failures:
            raise first_failure(failures) from None
        finally:
            self.floor.pace.stop()
            for socket in self.sockets:
                socket.close()
            await self.http.session.close()

    async def _games(self) -> list[tuple[str, int]]:
        """Each table's game and seats."""
        listed = (await self.http.ask("GET", "/v1/games"))["games"]
        seats = {game["id"]: max(2, game["seats"]["min"]) for game in listed if not game["is_room"]}
        games = [each for game in self.plan.games for each in (seats if game == EVERY_GAME else [game])]
        if unknown := [game for game in games if game not in seats]:
            raise UnknownGame(f"the hall has no tables of {unknown[0]}; choose from {', '.join(seats)}")
        return [(game, seats[game]) for game in itertools.islice(itertools.cycle(games), self.plan.matches)]

    async def _keep_playing(
        self, game: str, players: list[LoadPlayer], on_start: Callable[[], None], *, is_watched: bool
    ) -> None:
        async with self._setting_up:
            match = await self._start(game, players)
        on_start()
        while True:
            if not match:
                raise LocalError("new accounts cannot pay the stake; give a lower --stake")
            endings = [player.play(match) for player in players]
            for spectator in self._spectators if is_watched else ():
                spectator.watch(match)
            for ending in endings:
                await ending
            self.floor.tally.matches_ended += 1
            if not self.plan.plays_again:
                return
            if not (match := await self._start(game, players)):
                for player in players:
                    player.socket.close()
                    self.sockets.remove(player.socket)
                players = await self._party(len(players))
                match = await self._start(game, players)

    async def _start(self, game: str, players: list[LoadPlayer]) -> str | None:
        """None if somebody has run out of chips."""
        terms = {"game": game, "stake": self.plan.stake, "seats": len(players), "id": secrets.token_hex(8)}
        if self.plan.options:
            terms["options"] = self.plan.options
        try:
            table = await self.http.ask("POST", "/v1/tables", players[0].token, terms)
            for player in players[1:]:
                table = await self.http.ask("POST", f"/v1/tables/{table['id']}/join", player.token)
        except Refusal as refusal:
            if refusal.code == "insufficient_funds":
                return None
            raise
        match: str | None = table["match"]
        return match

    async def _party(self, seats: int) -> list[LoadPlayer]:
        players = []
        async with self._setting_up:
            for _ in range(seats):
                players.append(player := LoadPlayer(self.floor, await self.new_token()))
                await self._open(player.socket, player.token)
        return players

    async def new_token(self) -> str:
        while True:
            try:
                account = {"username": next(self._names)}
                return str(
                    (await self.http.ask("POST", "/v1/admin/accounts", self._admin_token, account))["token"]
                )
            except Refusal as refusal:
                if refusal.code != "username_taken":  # by an attempt whose answer was lost
                    raise

    async def _add_spectator(self) -> None:
        self._spectators.append(spectator := Spectator(self.floor))
        async with self._setting_up:
            await self._open(spectator.socket, None)

    async def _open(self, socket: LoadSocket, token: str | None) -> None:
        self.sockets.add(socket)
        await socket.open(self.http.url, token)

    def _fail(self, cause: str) -> None:
        if not self._failure.done():
            self._failure.set_result(cause)

    async def _raise_failure(self) -> None:
        raise LocalError(await self._failure)
