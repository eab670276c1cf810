"""A large Swiss, while other matches are played.

A round is open once the last of its players has their match on their socket. That is timed from the end of
the pause, and for the first round from the organiser's word. The other matches' moves fall due at a fixed
rate, and their latency is taken over the whole tournament, pauses included.
"""

import asyncio
import secrets
import time
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack
from itertools import chain

import orjson

from stakehall.bench.hall import BenchHall, own_hall
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import percentiles
from stakehall.bench.pace import MovePace, Mover
from stakehall.bench.player import Floor, LoadPlayer, LoadTally, State
from stakehall.local import LocalError

OPEN_WITHIN_MS = 5000
P99_WITHIN_MS = 50
ENTRY = 10
_POLL_S = 0.05


class Thinking(MovePace):
    """Each entrant takes the same time over every move."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._thinking: set[Mover] = set()

    def offer(self, mover: Mover) -> None:
        if mover not in self._thinking:
            self._thinking.add(mover)
            asyncio.get_running_loop().call_later(self._seconds, self._move, mover)

    def _move(self, mover: Mover) -> None:
        self._thinking.remove(mover)
        mover.move(time.perf_counter())


class Entrant(LoadPlayer):
    """Goes to each match that it is told of, as the page does."""

    def __init__(self, floor: Floor, token: str, seated_at: dict[str, list[float]]) -> None:
        super().__init__(floor, token)
        self._seated_at = seated_at
        self._is_seated = False

    def _on_text(self, text: bytes) -> None:
        if b'"match_started"' in text:
            self._is_seated = False
            self.play(orjson.loads(text)["match"])
        else:
            super()._on_text(text)

    def _on_state(self, state: State) -> None:
        if state["match"] == self._match and not self._is_seated:
            self._is_seated = True
            self._seated_at.setdefault(self._match, []).append(1000 * time.time())
        if not (self._ended and self._ended.done()):  # so that each player reports a result once
            super()._on_state(state)
        elif "ack" in state:
            self._sent = None


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--pause", default="2s", help="between rounds; pairing begins with it")
    parser.add_argument("--think", type=float, default=0.5, help="seconds that an entrant takes over a move")
    parser.add_argument("--matches", type=int, default=50, help="other matches")
    parser.add_argument("--rate", type=float, default=200, help="their moves a second, in all")


async def run(options: Namespace) -> int:
    async with own_hall() as hall:
        others = Load(hall.url, hall.admin_token, LoadPlan(matches=options.matches, rate=options.rate))
        async with others.running():
            waits_ms, tally = await _play(hall, others, options)
    latencies_ms = sorted(chain(*tally.latencies_ms.values()))
    moves = percentiles(latencies_ms)
    print(f"{options.players} players finished {len(waits_ms)} rounds, and the pool was paid whole")
    print(f"Each round was open after, in ms: {', '.join(f'{ms:.0f}' for ms in waits_ms)}")
    print(f"The slowest took {max(waits_ms):.0f} ms; {OPEN_WITHIN_MS} are allowed")
    print(
        f"{len(latencies_ms):,} moves in other matches, in ms: "
        f"p50 {moves['p50']:.1f}, p99 {moves['p99']:.1f}, worst {moves['p100']:.1f}; "
        f"a p99 of {P99_WITHIN_MS} is allowed"
    )
    return int(max(waits_ms) > OPEN_WITHIN_MS or moves["p99"] > P99_WITHIN_MS)


async def _play(hall: BenchHall, others: Load, options: Namespace) -> tuple[list[float], LoadTally]:
    """Returns how long each round took to open, and the other matches' moves meanwhile."""
    ask, floor = others.http.ask, Floor(Thinking(options.think), others.floor.fail)
    seated_at: dict[str, list[float]] = {}
    endings = asyncio.Semaphore(0)
    floor.on_state = lambda state: endings.release() if state["result"] else None
    terms = {"name": "Benchmark", "game": "four_in_a_row", "format": "swiss", "id": secrets.token_hex(8)}
    terms |= {"entry": ENTRY, "prizes": [50, 30, 20], "rounds": options.rounds, "round_pause": options.pause}
    organiser = await others.new_token()
    path = f"/v1/tournaments/{(await ask('POST', '/v1/tournaments', organiser, terms))['id']}"
    async with AsyncExitStack() as sockets:
        for _ in range(options.players):
            entrant = Entrant(floor, await others.new_token(), seated_at)
            sockets.callback(entrant.socket.close)
            await entrant.socket.open(hall.url, entrant.token)
            await ask("POST", f"{path}/join", entrant.token)
        others.floor.pace.restart()
        others.floor.tally = LoadTally()
        due_at = [1000 * time.time()]
        event = await ask("POST", f"{path}/start", organiser)
        while event["state"] == "playing":
            for _ in range(options.players // 2 * 2):
                await endings.acquire()
            while (event := await ask("GET", path))["state"] == "playing" and not event["next_round_at"]:
                if event["round"] > len(due_at):
                    raise LocalError("the pause was over before its end could be read; give a longer --pause")
                await asyncio.sleep(_POLL_S)
            due_at.append(event["next_round_at"])
        tally, others.floor.tally = others.floor.tally, LoadTally()
    paid = sum(row["prize"] for row in event["standings"])
    if (event["state"], len(event["rounds"]), paid) != ("ended", options.rounds, event["pool"]):
        raise LocalError(f"it is {event['state']} after {len(event['rounds'])} rounds, and paid {paid} chips")
    open_at = [
        max(at for pairing in each["pairings"] if pairing["match"] for at in seated_at[pairing["match"]])
        for each in event["rounds"]
    ]
    return [at - due for at, due in zip(open_at, due_at, strict=False)], tally
