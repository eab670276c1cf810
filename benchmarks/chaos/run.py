"""One run: players play, faults strike, and then everything is checked."""

import asyncio
import random
import sys
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.chaos import room, tournament, verdict
from benchmarks.chaos.archiving import Archivers
from benchmarks.chaos.faults import Fault, Faults
from benchmarks.chaos.players import CREWS, MODULES, Player, play_matches
from benchmarks.chaos.witness import Witness
from deploy.local.cluster import ROOT, STAKEHALL, Cluster
from deploy.local.probes import PATIENCE_S, until_ready
from stakehall.client import Client
from stakehall.local import LocalError
from stakehall.messages.calls.replicas import Alive
from stakehall.service.roster import Roster
from stakehall.transport.bus import Bus
from stakehall.transport.waiting import alongside

STARTING_CHIPS = 1_000_000
CALM_S = 1.5
"""Play must have flowed for this long before the next fault, so that each stall has one cause."""


def cluster_in(folder: Path, *, hasty: bool, scale: dict[str, int] | None = None) -> Cluster:
    for name, text in MODULES.items():
        (folder / "modules" / name).parent.mkdir(parents=True)
        (folder / "modules" / name).write_text(text)
    settings = {
        "STAKEHALL_MODULES": str(folder / "modules"),
        "STAKEHALL_RATE_LIMITS": "false",
        "STAKEHALL_STARTING_CHIPS": str(STARTING_CHIPS),
        "STAKEHALL_BOT_PACE": "100ms",
        "PYTHONPATH": str(ROOT),
    }
    program = (sys.executable, "-m", "benchmarks.chaos.hasty") if hasty else STAKEHALL
    return Cluster(folder, scale=scale, settings=settings, program=program, with_network=True)


@dataclass
class Strike:
    fault: str
    began: float
    ended: float
    moved_s: float | None


@dataclass
class Run:
    cluster: Cluster
    seed: int
    witness: Witness = field(default_factory=Witness)
    strikes: list[Strike] = field(default_factory=list)
    _players: list[Player] = field(default_factory=list)
    _crews: list[asyncio.Task[None]] = field(default_factory=list)
    _closing: asyncio.Event = field(default_factory=asyncio.Event)

    async def problems(self, seconds: float, *, together: bool, only: str) -> list[str]:
        self.cluster.start()
        await until_ready(self.cluster)
        connection, roster = self.cluster.connection("auditor"), Roster(silence_s=2)
        async with connection.running(), AsyncExitStack() as stack:
            stack.enter_context(Bus(connection).hearing(Alive, roster.hear))
            await self._seat_players(stack)
            faults = Faults(self.cluster, roster, random.Random(self.seed))
            deck = [
                fault for fault in (faults.together() if together else faults.singly()) if only in fault.name
            ]
            if not deck:
                raise LocalError(f"no fault has {only!r} in its name")
            await self._until_calm()
            archivers = Archivers(self.cluster, self.seed)
            async with alongside(archivers.keep_running()):
                for fault in faults.dealt(deck, seconds):
                    await self._strike(fault)
            # A player who was told of a move that is lost may wait for ever, so look for those first.
            if problems := await verdict.check_logs(connection, self.witness):
                return problems
            await self._wind_down()
            return [
                *self.witness.problems,
                *await archivers.finish(connection),
                *await verdict.check_logs(connection, self.witness),
                *await verdict.check_wallets(self._players, STARTING_CHIPS),
                *await verdict.check_audit(self.cluster),
                *verdict.check_processes(self.cluster),
            ]

    async def _seat_players(self, stack: AsyncExitStack) -> None:
        admin = Client(self.cluster.url, self.cluster.secrets["STAKEHALL_ADMIN_TOKEN"])
        await stack.enter_async_context(admin)

        async def new_player() -> Player:
            name = f"player{len(self._players) + 1}"
            account = await admin.request("POST", "/v1/admin/accounts", {"username": name})
            client = await stack.enter_async_context(
                Client(admin.url, account["token"], patience_s=PATIENCE_S)
            )
            live, chance = (
                await stack.enter_async_context(client.live()),
                random.Random(f"{self.seed} {name}"),
            )
            self._players.append(Player(name, client, live, self.witness, chance, self._closing))
            return self._players[-1]

        for crew in CREWS:
            self._begin(
                stack, crew.games[0], play_matches(crew, [await new_player() for _ in range(crew.people)])
            )
        club = [await new_player() for _ in range(tournament.PEOPLE)]
        self._begin(stack, "tournament", tournament.play_tournaments(club))
        for _ in range(room.PEOPLE):
            self._begin(stack, "cash room", room.play_in_room(await new_player()))

    def _begin(self, stack: AsyncExitStack, name: str, play: Coroutine[Any, Any, None]) -> None:
        async def watched() -> None:
            try:
                await play
            except Exception as error:
                self.witness.problems.append(f"the {name} crew gave up: {error!r}")

        self._crews.append(asyncio.create_task(watched(), name=name))
        stack.callback(self._crews[-1].cancel)

    async def _strike(self, fault: Fault) -> None:
        began = time.monotonic()
        print(f"{time.strftime('%T')} {fault.name}", flush=True)
        moved_s = await fault.strike()
        await self._until_calm()
        self.strikes.append(Strike(fault.name, began, time.monotonic(), moved_s))

    async def _until_calm(self) -> None:
        await until_ready(self.cluster)
        since, acks = time.monotonic(), len(self.witness.acks)
        await asyncio.sleep(CALM_S)
        while len(self.witness.acks) == acks or any(began < since for began in self.witness.waiting.values()):
            if time.monotonic() - since > PATIENCE_S:
                raise LocalError(f"play has not come back in {PATIENCE_S}s: {self.witness.problems}")
            await asyncio.sleep(0.1)

    async def _wind_down(self) -> None:
        self._closing.set()
        _, stuck = await asyncio.wait(self._crews, timeout=PATIENCE_S)
        self.witness.problems += [f"the {crew.get_name()} crew never saw its match end" for crew in stuck]
