"""Plays matches in a hall until it has so many, and keeps its folder for the benchmarks of a long history.

    python -m benchmarks.filled_hall FOLDER --matches N

A folder that was filled before goes on from where it stopped. Short matches of Tic-tac-toe are played at 64
tables. Beside them go a room of poker, games of chess, and games of chess by correspondence, which get one
move in 500 matches and so are spread over the whole journal.
"""

import argparse
import asyncio
import random
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import orjson
from pydantic import BaseModel

from stakehall.bench.clients import PASSING, RETRY_S, LoadHttp, LoadSocket
from stakehall.local import LocalError
from stakehall.messages.refusals import Refusal
from stakehall_cli.source import run_to_end
from tests.support.hall import ADMIN_TOKEN, HallProcess
from tests.support.served_rooms import ROOM

TABLES = 64
SETTINGS = {"starting_chips": 10**6, "backup_every": "off", "archive_every": "off", "lease_time": "5m"}
CHESS = {"chess": (80, 25), "chess by correspondence": (200, 500)}
"""The moves after which a game is resigned, and how many short matches are played for each move."""
MATCHES_A_ROOM_MOVE = 25

_CATCH_UP_TRIES = 20
_WIN = ("a1", "b1", "a2", "b2", "a3")


class Played(BaseModel):
    """The file `played.json`, beside the hall's data folder."""

    tokens: dict[str, str] = {}
    short: list[str] = []
    long: dict[str, list[str]] = {kind: [] for kind in CHESS}
    """The last of each kind may be live."""

    @staticmethod
    def of(folder: Path) -> "Played":
        file = folder / "played.json"
        return Played.model_validate_json(file.read_bytes()) if file.exists() else Played()

    def save(self, folder: Path) -> None:
        (folder / "played.json").write_text(self.model_dump_json())


class _Seat:
    """Moves go over a socket, which costs the hall far less than HTTP."""

    def __init__(self) -> None:
        self._frames: asyncio.Queue[dict] = asyncio.Queue()
        self.socket = LoadSocket(
            lambda text: self._frames.put_nowait(orjson.loads(text)),
            lambda cause: self._frames.put_nowait({"type": "refused", "code": "closed", "detail": cause}),
        )

    async def move(self, match: str, ply: int) -> bool:
        """False if it is the other seat's turn."""
        while True:
            self.socket.send({"type": "move", "match": match, "id": str(ply), "move": _WIN[ply]})
            while (frame := await self._frames.get())["type"] not in ("state", "refused"):
                pass
            if frame["type"] == "state" or frame["code"] == "not_your_turn":
                return frame["type"] == "state"
            if frame["code"] not in PASSING:
                raise Refusal(frame["code"], frame["detail"])
            await asyncio.sleep(RETRY_S)


class Crowd:
    def __init__(self, http: LoadHttp, played: Played) -> None:
        self._http = http
        self._played = played
        self._random = random.Random(len(played.short))

    async def play_until(self, count: int) -> None:
        turns = iter(range(len(self._played.short), count))
        patient = {"set": {"turn_time": "10m"}}  # or a busy machine would have squares played at random
        await self._http.ask("PATCH", "/v1/admin/settings/tictactoe", ADMIN_TOKEN, patient)
        async with asyncio.TaskGroup() as tasks:
            beside = [tasks.create_task(each) for each in (self._play_poker(), *map(self._play_chess, CHESS))]
            await asyncio.gather(*(self._play_short(table, turns) for table in range(TABLES)))
            for task in beside:
                task.cancel()

    async def _play_short(self, table: int, turns: Iterator[int]) -> None:
        tokens, seats = (
            [await self._token(f"{side}{table}") for side in ("host", "guest")],
            (_Seat(), _Seat()),
        )
        for seat, token in zip(seats, tokens, strict=True):
            await seat.socket.open(self._http.url, token)
        for _ in turns:
            match, ply, movers = await self._open(tokens, "tictactoe"), 0, cycle(seats)
            while ply < len(_WIN):
                ply += await next(movers).move(match, ply)
            self._played.short.append(match)
            if len(self._played.short) % 10_000 == 0:
                print(f"{len(self._played.short):,} matches are played", file=sys.stderr)
        for seat in seats:
            seat.socket.close()

    async def _play_chess(self, kind: str) -> None:
        (longest, pause), matches = CHESS[kind], self._played.long[kind]
        tokens = [await self._token(f"{side}{pause}") for side in ("white", "black")]
        while True:
            seen = matches and await self._http.ask("GET", path := f"/v1/matches/{matches[-1]}")
            if not seen or seen["result"]:
                matches.append(await self._open(tokens, "chess", turn_time="14d"))
                continue
            own = await self._http.ask("GET", path, token := tokens[seen["to_act"][0]])
            move = "resign" if own["moves"] >= longest else self._random.choice(own["legal"])
            await self._http.ask("POST", f"{path}/moves", token, {"id": secrets.token_hex(8), "move": move})
            await self._pause(pause)

    async def _play_poker(self) -> None:
        """Everybody calls to the showdown. Whoever has been stood up sits down again."""
        tokens = {name: await self._token(name) for name in ("ann", "bob", "cyd")}
        path = f"/v1/rooms/{ROOM}"
        while True:
            for name, token in tokens.items():
                own = await self._http.ask("GET", path, token)
                if name not in own["players"] or own["legal"]:
                    move = next((each for each in own["legal"] if each.startswith(("check", "call"))), "sit")
                    with suppress(Refusal):  # the room has moved on
                        body = {"id": secrets.token_hex(8), "move": move}
                        await self._http.ask("POST", f"{path}/moves", token, body)
                await self._pause(MATCHES_A_ROOM_MOVE)

    async def _pause(self, matches: int) -> None:
        until = len(self._played.short) + matches
        while len(self._played.short) < until:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def _open(self, tokens: list[str], game: str, **options: str) -> str:
        terms = {"game": game, "stake": 10, "id": secrets.token_hex(8), "options": options}
        table = await self._http.ask("POST", "/v1/tables", tokens[0], terms)
        return (await self._http.ask("POST", f"/v1/tables/{table['id']}/join", tokens[1]))["match"]

    async def _token(self, name: str) -> str:
        if name not in self._played.tokens:
            made = await self._http.ask("POST", "/v1/admin/accounts", ADMIN_TOKEN, {"username": name})
            self._played.tokens[name] = made["token"]
        return self._played.tokens[name]


async def play(folder: Path, url: str, count: int) -> Played:
    """In the running hall of that folder."""
    played = Played.of(folder)
    try:
        async with (http := LoadHttp(url)).session:
            await Crowd(http, played).play_until(count)
            await caught_up(http)
    finally:
        played.save(folder)
    return played


async def caught_up(http: LoadHttp) -> None:
    """History answers once it has, which takes minutes if it must rebuild its file."""
    for _ in range(_CATCH_UP_TRIES):
        with suppress(LocalError):
            return await http.ask("GET", "/v1/leaderboards/tictactoe")
    sys.exit("History does not answer.")


async def fill(folder: Path, count: int) -> Played:
    if len((played := Played.of(folder)).short) >= count:
        return played
    with HallProcess(folder, **SETTINGS) as process:
        return await play(folder, process.url, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=200_000)
    given = parser.parse_args()
    run_to_end(fill(given.folder.absolute(), given.matches))


if __name__ == "__main__":
    main()
