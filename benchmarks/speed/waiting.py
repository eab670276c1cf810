"""What games over days cost a hall while they wait, and how they come through a restart. Linux only.

Every game is chess with turns of a day. Memory is the growth of the hall's whole process, with all its
services, from when its players had signed up. Each move is made in a game that is no longer loaded.
"""

import asyncio
import itertools
import secrets
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from stakehall.bench.clients import LoadHttp
from stakehall.bench.hall import BenchHall, own_hall
from stakehall.bench.measure import percentiles
from stakehall.bench.usage import HALL, NATS, Usage, usage_of

AT_ONCE = 48
SAMPLED = 100
LONG_GAMES = 10
CALM_S = 3
TERMS = {"game": "chess", "stake": 1, "options": {"turn_time": "1d", "first": "host"}}


@dataclass
class WaitingGame:
    match: str
    tokens: tuple[str, str]
    seen: Any = None
    """The snapshot of the seat that is to move."""


class Club:
    def __init__(self, hall: BenchHall) -> None:
        self.http = LoadHttp(hall.url)
        self._hall = hall
        self._random = Random(0)

    def usage(self) -> dict[str, Usage]:
        return usage_of(self._hall.pid or 0)

    async def sign_up(self, number: int) -> str:
        account = {"username": f"player{number}"}
        return str(
            (await self.http.ask("POST", "/v1/admin/accounts", self._hall.admin_token, account))["token"]
        )

    async def start(self, tokens: list[str]) -> WaitingGame:
        host, rival = self._random.sample(tokens, 2)
        table = await self.http.ask("POST", "/v1/tables", host, TERMS | {"id": secrets.token_hex(8)})
        table = await self.http.ask("POST", f"/v1/tables/{table['id']}/join", rival)
        return WaitingGame(table["match"], (host, rival))

    async def play(self, game: WaitingGame, moves: int) -> None:
        await self.look(game)
        for _ in range(moves):
            if not game.seen["result"]:
                await self.move(game)
                await self.look(game)

    async def look(self, game: WaitingGame) -> None:
        path = f"/v1/matches/{game.match}"
        game.seen = await self.http.ask("GET", path, game.tokens[0])
        if game.seen["to_act"] == [1]:
            game.seen = await self.http.ask("GET", path, game.tokens[1])

    async def move(self, game: WaitingGame) -> float:
        """Returns the milliseconds until it was acknowledged."""
        seen, began = game.seen, time.perf_counter()
        move = {"id": str(seen["version"]), "move": self._random.choice(seen["legal"])}
        await self.http.ask("POST", f"/v1/matches/{game.match}/moves", game.tokens[seen["seat"]], move)
        return 1000 * (time.perf_counter() - began)

    async def report_rest(self, before: dict[str, Usage], seconds: float) -> None:
        """After a start the clock ticks every game once, so this first waits for the hall to calm down."""
        began = time.monotonic()
        while True:
            used_s = self.usage()[HALL].cpu_s
            await asyncio.sleep(CALM_S)
            if (first := self.usage())[HALL].cpu_s - used_s < CALM_S / 20:
                break
        print(f"  at rest after {time.monotonic() - began:.0f} s")
        await asyncio.sleep(seconds)
        for part in (HALL, NATS):
            last = self.usage()[part]
            grown, share = last.memory_mb - before[part].memory_mb, (last.cpu_s - first[part].cpu_s) / seconds
            print(f"  {part}: {grown:+.0f} MB, to {last.memory_mb:.0f} MB; {share:.2%} of a core")

    async def report_moves(self, what: str, games: list[WaitingGame]) -> None:
        times = sorted([await self.move(game) for game in games if not game.seen["result"]])
        figures = ", ".join(f"{name} {ms:.1f}" for name, ms in percentiles(times).items())
        print(f"  {len(times)} moves {what}, acknowledged in ms: {figures}")


async def each_of(count: int, work: Callable[[int], Awaitable[Any]]) -> list[Any]:
    numbers, results = iter(range(count)), []

    async def take_turns() -> None:
        for number in numbers:
            results.append(await work(number))

    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
    return results


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=100_000, help="that wait; at least 1,000")
    parser.add_argument("--players", type=int, default=5000, help="among whom they are shared")
    parser.add_argument("--moves", type=int, default=80, help="played so far in the long games")
    parser.add_argument("--seconds", type=float, default=30, help="over which processor time is measured")


async def run(options: Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="stakehall-waiting-") as data:
        async with own_hall(f"--data={data}") as hall, (club := Club(hall)).http.session:
            tokens = await each_of(options.players, club.sign_up)
            print("With no games")
            await club.report_rest(club.usage(), options.seconds)
            empty, began = club.usage(), time.monotonic()
            sampled = 2 * (SAMPLED + LONG_GAMES)
            sample = iter(await each_of(sampled, lambda _: club.start(tokens)))
            young, later, long, long_later = (
                [*itertools.islice(sample, count)] for count in (SAMPLED, SAMPLED, LONG_GAMES, LONG_GAMES)
            )
            for played, moves in ((young + later, 2), (long + long_later, options.moves)):
                await asyncio.gather(*(club.play(game, moves) for game in played))
            await each_of(options.games - sampled, lambda _: club.start(tokens))
            print(f"{options.games:,} games opened in {time.monotonic() - began:.0f} s")
            await club.report_rest(empty, options.seconds)
            await club.report_moves("in young games", young)
            await club.report_moves(f"after {options.moves} others", long)
            stopped = time.monotonic()
        async with own_hall(f"--data={data}") as hall, (club := Club(hall)).http.session:
            outage_ms = 1000 * (time.monotonic() - stopped)
            print(f"Restarted, after {outage_ms / 1000:.1f} s away")
            await club.report_rest(empty, options.seconds)
            await club.report_moves(f"after {options.moves} others", long_later)
            moved_ms = []
            for game in later:
                deadline = game.seen["deadline"]
                await club.look(game)
                moved_ms.append(game.seen["deadline"] - deadline)
            live = (await club.http.ask("GET", "/v1/matches?limit=1"))["total"]
            print(f"  {live:,} are in play; deadlines moved by {min(moved_ms):,} to {max(moved_ms):,} ms")
    return int(not 0 < min(moved_ms) <= max(moved_ms) < outage_ms + 3000)
