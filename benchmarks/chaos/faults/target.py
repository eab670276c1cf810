"""What the faults strike, and the steps that they share."""

import asyncio
import random
import signal
import time
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.chaos.sandbox import Sandbox
from benchmarks.chaos.witness import Witness
from deploy.local.cluster import Cluster
from deploy.local.member import Member
from deploy.local.probes import report_of, until_ready
from stakehall.local import LocalError
from stakehall.service.roster import Roster

ELECTION_S = 10
"""Long enough for two nodes to have to carry on without the third."""
CARRY_ON_S = 45


@dataclass
class Target:
    cluster: Cluster
    sandbox: Sandbox | None
    roster: Roster
    witness: Witness
    chance: random.Random
    carried_on_at: float = 0
    """When play was last seen to flow without a node."""

    @property
    def nodes(self) -> list[Member]:
        return self.cluster.of("nats")

    def any_node(self) -> Member:
        return self.chance.choice(self.nodes)

    async def leading_node(self) -> Member:
        """The leader of some journal. A node that has just come back leads none, and would not be missed."""
        report = await report_of(self.any_node(), "jsz?streams=true")
        streams = [each for account in report["account_details"] for each in account["stream_detail"]]
        leaders = {each["cluster"].get("leader") for each in streams if each["name"].startswith("JOURNAL_")}
        return self.chance.choice([node for node in self.nodes if node.name in leaders] or self.nodes)

    async def restart(self, members: Sequence[Member], number: signal.Signals, down_s: float = 0) -> None:
        await self.stop(members, number)
        await asyncio.sleep(down_s)
        await self.start(members)

    async def stop(self, members: Sequence[Member], number: signal.Signals) -> None:
        for member in members:
            member.send(number)
        await self.until_stopped(members)

    async def until_stopped(self, members: Sequence[Member]) -> None:
        for member in members:
            status = await asyncio.to_thread(member.wait)
            if status not in (0, -signal.SIGKILL) and member.role != "nats":
                raise LocalError(f"{member.name} ended with status {status}; see {member.log_file}")

    async def start(self, members: Sequence[Member]) -> None:
        for member in members:
            member.start()
        await until_ready(self.cluster)

    async def carry_on_without(self, node: Member) -> None:
        """Play must come back while that node is still away."""
        await asyncio.sleep(ELECTION_S)
        if not await self.witness.sees_play_flow(time.monotonic(), CARRY_ON_S):
            raise LocalError(f"play did not go on without {node.name}: {self.witness.problems}")
        self.carried_on_at = time.monotonic()
