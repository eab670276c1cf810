"""One run: players play, faults strike, and then everything is checked."""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.chaos import room, tournament, verdict
from benchmarks.chaos.archiving import Archivers
from benchmarks.chaos.copies import until_copies_agree
from benchmarks.chaos.faults.deck import Fault
from benchmarks.chaos.faults.disks import small_node
from benchmarks.chaos.faults.target import Target
from benchmarks.chaos.players import CREWS, MODULES, Player, play_matches
from benchmarks.chaos.sandbox import Sandbox
from benchmarks.chaos.witness import Witness
from deploy.local.cluster import ROOT, STAKEHALL, Cluster
from deploy.local.member import Machine
from deploy.local.probes import PATIENCE_S, until_ready
from stakehall.client import Client
from stakehall.local import LocalError
from stakehall.messages.calls.replicas import Alive
from stakehall.service.roster import Roster
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import alongside

STARTING_CHIPS = 1_000_000
CALM_S = 1.5
"""Play must have flowed for this long before the next fault, so that each stall has one cause."""


def cluster_in(
    folder: Path, sandbox: Sandbox | None, *, hasty: bool = False, scale: dict[str, int] | None = None
) -> Cluster:
    for name, text in MODULES.items():
        (folder / "modules" / name).parent.mkdir(parents=True)
        (folder / "modules" / name).write_text(text)
    settings = {
        "STAKEHALL_MODULES": str(folder / "modules"),
        "STAKEHALL_RATE_LIMITS": "false",
        "STAKEHALL_STARTING_CHIPS": str(STARTING_CHIPS),
        "STAKEHALL_LOBBY_SHARDS": "2",
        "STAKEHALL_BOT_PACE": "100ms",
        "PYTHONPATH": str(ROOT),
    }
    program = (sys.executable, "-m", "benchmarks.chaos.hasty") if hasty else STAKEHALL
    machine_for = sandbox.machine if sandbox else lambda _: Machine()
    cluster = Cluster(folder, scale=scale, settings=settings, program=program, machine_for=machine_for)
    if sandbox:
        sandbox.mount_small_disk(small_node(cluster).folder)
    return cluster


@dataclass
class Strike:
    fault: str
    began: float
    ended: float
    moved_s: float | None


@dataclass
class Run:
    cluster: Cluster
    sandbox: Sandbox | None
    seed: int
    witness: Witness = field(default_factory=Witness)
    strikes: list[Strike] = field(default_factory=list)
    _players: list[Player] = field(default_factory=list)
    _crews: list[asyncio.Task[None]] = field(default_factory=list)
    _closing: asyncio.Event = field(default_factory=asyncio.Event)

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[tuple[Connection, Target]]:
        """Starts the cluster and the players. Gives the auditor's connection, and what faults strike."""
        self.cluster.start()
        await until_ready(self.cluster)
        connection, roster = self.cluster.connection("auditor"), Roster(silence_s=2)
        async with connection.running(), AsyncExitStack() as stack:
            stack.enter_context(Bus(connection).hearing(Alive, roster.hear))
            await self._seat_players(stack)
            await self.until_calm()
            yield (
                connection,
                Target(self.cluster, self.sandbox, roster, self.witness, random.Random(self.seed)),
            )

    async def problems(self, faults: Iterable[Fault]) -> list[str]:
        began = time.monotonic()
        async with self.playing() as (connection, target):
            archivers = Archivers(self.cluster, self.seed)
            async with alongside(archivers.keep_running(connection, self.witness)):
                for fault in faults:
                    await self._strike(fault, target)
                # A player who was told of a move that is lost may wait for ever, so look for those first.
                if problems := await verdict.check_logs(connection, self.witness):
                    return problems
                await self._until_all_was_seen(began)
            lulls = verdict.check_activities(self.witness, began, time.monotonic())
            await self._wind_down()
            await until_copies_agree(self.cluster)
            return [
                *lulls,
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

    async def _strike(self, fault: Fault, target: Target) -> None:
        began = time.monotonic()
        print(f"{time.strftime('%T')} {fault.name}", flush=True)
        moved_s = await fault.strike(target)
        await self.until_calm()
        self.strikes.append(Strike(fault.name, began, time.monotonic(), moved_s))

    async def until_calm(self) -> None:
        await until_ready(self.cluster)
        since = time.monotonic()
        await asyncio.sleep(CALM_S)
        if not await self.witness.sees_play_flow(since, PATIENCE_S):
            raise LocalError(f"play has not come back in {PATIENCE_S}s: {self.witness.problems}")

    async def _until_all_was_seen(self, began: float) -> None:
        """A run of a few faults may be over before its first tournament is."""
        while not all(self.witness.activities.values()) and time.monotonic() - began < PATIENCE_S:  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def _wind_down(self) -> None:
        self._closing.set()
        _, stuck = await asyncio.wait(self._crews, timeout=PATIENCE_S)
        self.witness.problems += [f"the {crew.get_name()} crew never saw its match end" for crew in stuck]
