"""Split and one-way networks. Packets vanish, and no connection is closed, unless the fault says so."""

import asyncio
from collections.abc import Awaitable, Iterable
from itertools import product

from benchmarks.chaos.faults.target import ELECTION_S, Target
from deploy.local.member import Machine, Member
from stakehall.local import LocalError

RESET_S = 1

Link = tuple[Machine, Machine]
"""From one to the other."""


async def split_node(target: Target, node: Member | None = None) -> None:
    """Services can still reach it, so those that are on it must leave by themselves."""
    node = node or await target.leading_node()
    await _cut(target, _both_ways([node.machine], _peers(target, node)), target.carry_on_without(node))


async def cut_node_off(target: Target, node: Member | None = None) -> None:
    node = node or await target.leading_node()
    links = _both_ways([node.machine], [*_peers(target, node), *_service_machines(target)])
    await _cut(target, links, target.carry_on_without(node))


async def node_one_way(target: Target) -> None:
    """It hears the other nodes and they do not hear it, or the reverse."""
    node = await target.leading_node()
    links = _one_way(target, [node.machine], _peers(target, node))
    await _cut(target, links, target.carry_on_without(node))


async def split_two_nodes(target: Target) -> None:
    """The third still reaches both, so each of them can win an election."""
    one, other = target.chance.sample(target.nodes, 2)
    await _cut(target, _both_ways([one.machine], [other.machine]), asyncio.sleep(ELECTION_S))


async def split_services(target: Target) -> None:
    """One replica of each service loses every node, and comes back after its leases have moved."""
    machine = target.chance.choice(_service_machines(target))
    await _cut(target, _both_ways([machine], _peers(target)), asyncio.sleep(ELECTION_S))


async def services_one_way(target: Target) -> None:
    """What they send may be stored, and they get no answer; or they are asked, and cannot answer."""
    machine = target.chance.choice(_service_machines(target))
    await _cut(target, _one_way(target, [machine], _peers(target)), asyncio.sleep(ELECTION_S))


async def reset_connections(target: Target) -> None:
    links = list(product(_service_machines(target), _peers(target)))
    await _cut(target, links, asyncio.sleep(RESET_S), "reject with tcp reset")


async def _cut(target: Target, links: list[Link], lasting: Awaitable[None], verdict: str = "drop") -> None:
    assert target.sandbox
    for link in links:
        await asyncio.to_thread(target.sandbox.block, *link, verdict)
    try:
        await lasting
    finally:
        stopped = await asyncio.to_thread(target.sandbox.unblock, {to for _, to in links})
    if not stopped:
        raise LocalError("the network was cut, and no packet was stopped")


def _peers(target: Target, but: Member | None = None) -> list[Machine]:
    return [node.machine for node in target.nodes if node is not but]


def _service_machines(target: Target) -> list[Machine]:
    return [member.machine for member in target.cluster.of("table")]


def _both_ways(these: list[Machine], those: list[Machine]) -> list[Link]:
    return [*product(these, those), *product(those, these)]


def _one_way(target: Target, *sides: Iterable[Machine]) -> list[Link]:
    sources, targets = target.chance.sample(sides, 2)
    return list(product(sources, targets))
