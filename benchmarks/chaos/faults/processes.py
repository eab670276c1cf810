"""Processes that are killed, stopped, frozen or restarted."""

import asyncio
import signal
import time
from collections.abc import Sequence

from benchmarks.chaos.faults.target import Target
from deploy.local.member import Member
from deploy.local.probes import PATIENCE_S, replica_of
from stakehall.local import LocalError

FROZEN_ON_S = 1
CUT_S = 0.5


async def stop(number: signal.Signals, services: Sequence[str], target: Target) -> float | None:
    victims = await _victims(target, services)
    moved_s = await _until_moved(target, victims, number)
    await target.until_stopped(list(victims.values()))
    await target.start(list(victims.values()))
    return moved_s


async def freeze(services: Sequence[str], target: Target) -> float | None:
    victims = await _victims(target, services)
    moved_s = await _until_moved(target, victims, signal.SIGSTOP)
    await asyncio.sleep(FROZEN_ON_S)
    for victim in victims.values():
        victim.send(signal.SIGCONT)
    return moved_s


async def kill_node(target: Target, node: Member | None = None) -> None:
    node = node or await target.leading_node()
    await target.stop([node], signal.SIGKILL)
    await target.carry_on_without(node)
    await target.start([node])


async def freeze_node(target: Target, node: Member | None = None) -> None:
    node = node or await target.leading_node()
    node.send(signal.SIGSTOP)
    await target.carry_on_without(node)
    node.send(signal.SIGCONT)


async def cut_players_off(target: Target) -> None:
    await target.restart(target.cluster.of("proxy"), signal.SIGKILL, CUT_S)


async def roll_services(target: Target) -> None:
    for wave in zip(*map(target.cluster.of, target.cluster.replicas), strict=True):
        await target.restart(wave, signal.SIGTERM)


async def roll_nodes(target: Target) -> None:
    for node in target.nodes:
        await target.restart([node], signal.SIGTERM)


async def kill_all(target: Target) -> None:
    await target.restart(target.cluster.members, signal.SIGKILL)


async def _victims(target: Target, services: Sequence[str]) -> dict[str, Member]:
    """One of each, by replica id: one that is at work, if they differ."""
    victims = {}
    for service in services:
        members = target.cluster.of(service)
        ids = {await replica_of(member): member for member in target.chance.sample(members, len(members))}
        working = {alive.replica for alive in target.roster.replicas(service) if alive.serving}
        chosen = max(ids, key=lambda replica: replica in working)
        victims[chosen] = ids[chosen]
    return victims


async def _until_moved(target: Target, victims: dict[str, Member], number: signal.Signals) -> float | None:
    roster = target.roster

    def served(service: str) -> int:
        others = [alive for alive in roster.replicas(service) if alive.replica not in victims]
        return len({share for alive in others for share in alive.serving})

    leased = {victim.role for victim in victims.values() if roster.shares(victim.role)}
    began = time.monotonic()
    for victim in victims.values():
        victim.send(number)
    for service in leased:
        while served(service) < roster.shares(service):
            if time.monotonic() - began > PATIENCE_S:
                raise LocalError(f"nobody took over the {service} service's work in {PATIENCE_S}s")
            await asyncio.sleep(0.02)
    return time.monotonic() - began if leased else None
