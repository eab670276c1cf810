"""What is done to the cluster. Each fault ends with everything running again."""

import asyncio
import random
import signal
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from deploy.local.cluster import Cluster
from deploy.local.member import Member
from deploy.local.probes import PATIENCE_S, replica_of, until_ready
from stakehall.local import LocalError
from stakehall.service.roster import Roster

NODE_DOWN_S = 10
"""Long enough for the other two nodes to have to carry on without it."""
FROZEN_ON_S = 1
CUT_S = 0.5


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable[[], Awaitable[float | None]]
    """Gives how long the victims' work took to move, if they held any."""


class Faults:
    def __init__(self, cluster: Cluster, roster: Roster, chance: random.Random) -> None:
        self._cluster = cluster
        self._roster = roster
        self._chance = chance

    def singly(self) -> list[Fault]:
        services = list(self._cluster.replicas)
        return [
            *(Fault(f"kill -9 {name}", partial(self._stop, [name], signal.SIGKILL)) for name in services),
            *(Fault(f"SIGTERM {name}", partial(self._stop, [name], signal.SIGTERM)) for name in services),
            *(Fault("kill -9 a NATS node", partial(self._kill_node, node)) for node in self._nodes),
            *(Fault(f"freeze {name}", partial(self._freeze, [name])) for name in ("table", "wallet")),
            Fault("cut players off", partial(self._cut, ["proxy"])),
            Fault("cut services off from NATS", partial(self._cut, ["network"])),
            Fault("rolling restart of services", self._roll_services),
            Fault("rolling restart of NATS", self._roll_nodes),
            Fault("kill -9 everything", self._kill_all),
        ]

    def together(self) -> list[Fault]:
        """Every kind in about a minute, by striking the services all at once."""
        services = list(self._cluster.replicas)
        return [
            Fault("kill -9 one of each service", partial(self._stop, services, signal.SIGKILL)),
            Fault("kill -9 a NATS node", partial(self._kill_node, self._chance.choice(self._nodes))),
            Fault("freeze table and wallet", partial(self._freeze, ["table", "wallet"])),
            Fault("cut every connection", partial(self._cut, ["proxy", "network"])),
            Fault("rolling restart of services", self._roll_services),
        ]

    def dealt(self, deck: list[Fault], seconds: float) -> Iterator[Fault]:
        """Every one at least once, and then more until the time is up."""
        end = time.monotonic() + seconds
        yield from self._chance.sample(deck, len(deck))
        while time.monotonic() < end:
            for fault in self._chance.sample(deck, len(deck)):
                if time.monotonic() < end:
                    yield fault

    @property
    def _nodes(self) -> list[Member]:
        return self._cluster.of("nats")

    async def _stop(self, services: Sequence[str], number: signal.Signals) -> float | None:
        victims = await self._victims(services)
        moved_s = await self._until_moved(victims, number)
        await self._revive(list(victims.values()))
        return moved_s

    async def _freeze(self, services: Sequence[str]) -> float | None:
        victims = await self._victims(services)
        moved_s = await self._until_moved(victims, signal.SIGSTOP)
        await asyncio.sleep(FROZEN_ON_S)
        for victim in victims.values():
            victim.send(signal.SIGCONT)
        return moved_s

    async def _kill_node(self, node: Member) -> None:
        await self._restart([node], signal.SIGKILL, NODE_DOWN_S)

    async def _cut(self, relays: Sequence[str]) -> None:
        await self._restart(
            [relay for role in relays for relay in self._cluster.of(role)], signal.SIGKILL, CUT_S
        )

    async def _roll_services(self) -> None:
        for wave in zip(*map(self._cluster.of, self._cluster.replicas), strict=True):
            await self._restart(wave, signal.SIGTERM)

    async def _roll_nodes(self) -> None:
        for node in self._nodes:
            await self._restart([node], signal.SIGTERM)

    async def _kill_all(self) -> None:
        await self._restart(self._cluster.members, signal.SIGKILL)

    async def _restart(self, members: Sequence[Member], number: signal.Signals, down_s: float = 0) -> None:
        for member in members:
            member.send(number)
        await self._revive(members, down_s)

    async def _revive(self, members: Sequence[Member], down_s: float = 0) -> None:
        for member in members:
            status = await asyncio.to_thread(member.wait)
            if status not in (0, -signal.SIGKILL) and member.role != "nats":
                raise LocalError(f"{member.name} ended with status {status}; see {member.log_file}")
        await asyncio.sleep(down_s)
        for member in members:
            member.start()
        await until_ready(self._cluster)

    async def _victims(self, services: Sequence[str]) -> dict[str, Member]:
        """One of each, by replica id: one that is at work, if they differ."""
        victims = {}
        for service in services:
            members = self._cluster.of(service)
            ids = {await replica_of(member): member for member in self._chance.sample(members, len(members))}
            working = {alive.replica for alive in self._roster.replicas(service) if alive.serving}
            chosen = max(ids, key=lambda replica: replica in working)
            victims[chosen] = ids[chosen]
        return victims

    async def _until_moved(self, victims: dict[str, Member], number: signal.Signals) -> float | None:
        leased = {victim.role for victim in victims.values() if self._roster.shares(victim.role)}
        began = time.monotonic()
        for victim in victims.values():
            victim.send(number)
        for service in leased:
            while self._served(service, victims) < self._roster.shares(service):
                if time.monotonic() - began > PATIENCE_S:
                    raise LocalError(f"nobody took over the {service} service's work in {PATIENCE_S}s")
                await asyncio.sleep(0.01)
        return time.monotonic() - began if leased else None

    def _served(self, service: str, victims: dict[str, Member]) -> int:
        others = [alive for alive in self._roster.replicas(service) if alive.replica not in victims]
        return len({share for alive in others for share in alive.serving})
