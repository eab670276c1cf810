"""How a running hall is doing, as its auditor can see it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import filterfalse

from nats.js.api import PeerInfo

from stakehall.messages.calls.clock import AskOverdue, Overdue
from stakehall.messages.calls.replicas import PULSE_S, Alive, Pulse
from stakehall.messages.calls.wallet import AskEscrows
from stakehall.messages.refusals import Unavailable
from stakehall.service.roster import Roster
from stakehall.settings.model import HISTORY_PARTS
from stakehall.store import layout
from stakehall.store.archive.archiver import ArchiveTotals
from stakehall.store.archive.listing import SEGMENTS
from stakehall.store.archive.state import archive_state
from stakehall.store.streams import Stream
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection

LISTEN_S = 1.5 * PULSE_S
MAX_LAG = 1000
"""Messages. A follower further behind than this is a problem."""


@dataclass
class Replica:
    id: str
    service: str
    release: str
    lag: dict[str, int]
    """In each stream that it follows."""


@dataclass
class StreamState:
    name: str
    messages: int
    bytes: int
    last_seq: int
    leader: str | None
    copies: int
    current_copies: int


@dataclass
class Status:
    replicas: list[Replica] = field(default_factory=list)
    partitions: dict[str, list[str | None]] = field(default_factory=dict)
    """For each service, who is answering for each share of its work."""
    streams: list[StreamState] = field(default_factory=list)
    storage_bytes: int = 0
    """On each node."""
    archive: ArchiveTotals = field(default_factory=ArchiveTotals)
    escrows: int | None = None
    entries: int = 0
    held: int | None = None
    overdue: list[Overdue] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


async def take_status(connection: Connection, needed: tuple[str, ...]) -> Status:
    """`needed` are the services that a hall must have. A part that does not answer becomes a problem."""
    status, bus, roster = Status(), Bus(connection), Roster(silence_s=LISTEN_S)
    pulses: dict[str, Pulse] = {}
    with (
        bus.hearing(Alive, roster.hear),
        bus.hearing(Pulse, lambda pulse: pulses.update({pulse.replica: pulse})),
    ):
        # The streams come first, so that no follower is taken to lag behind what came after its pulse.
        await _add_streams(status, connection)
        await asyncio.gather(
            asyncio.sleep(LISTEN_S), _add_escrows(status, bus), _add_archive(status, connection)
        )
    _add_replicas(status, list(pulses.values()), needed)
    _add_partitions(status, roster)
    _add_store_faults(status, list(pulses.values()), connection)
    return status


async def _add_streams(status: Status, connection: Connection) -> None:
    lagging: dict[str, list[str]] = defaultdict(list)

    async def add(name: str) -> None:
        try:
            info = await Stream(connection, name, "").info()
        except Unavailable:
            status.problems.append(f"{name} has no leader")
            return
        if info:
            state, cluster, copies = info.state, info.cluster, info.config.num_replicas or 1
            peers = (cluster and cluster.replicas) or []
            current = 1 + sum(map(_is_keeping_up, peers))
            for peer in filterfalse(_is_keeping_up, peers):
                lagging[peer.name or "unknown"].append(name)
            counts = state.messages, state.bytes, state.last_seq
            status.streams.append(
                StreamState(name, *counts, cluster.leader if cluster else None, copies, current)
            )

    try:
        await asyncio.gather(*map(add, await layout.stream_subjects(connection)))
    except Unavailable as error:
        status.problems.append(f"the streams cannot be listed: {error}")
    status.streams.sort(key=lambda stream: stream.name)
    status.storage_bytes = sum(stream.bytes for stream in status.streams)
    status.problems += [
        f"the NATS node {node} is away or behind for {len(names)} of the streams; "
        f"if its disk is or was full, make room and restart {node}; "
        "if it is damaged, empty it first"
        for node, names in sorted(lagging.items())
    ]


async def _add_archive(status: Status, connection: Connection) -> None:
    if any(stream.name == SEGMENTS and stream.messages for stream in status.streams):
        status.archive, problems = await archive_state(connection)
        status.problems += problems


def _add_store_faults(status: Status, pulses: list[Pulse], connection: Connection) -> None:
    causes = sorted({cause for pulse in pulses for cause in (pulse.damage, pulse.write_fault) if cause})
    stuck = {name for pulse in pulses for name in pulse.stuck}
    by_node: dict[str, list[str]] = defaultdict(list)
    for stream in status.streams:
        if stream.name in stuck:
            by_node[stream.leader or connection.places].append(stream.name)
    status.problems[:0] = causes + [
        f"restart the NATS node {node} (reached at {connection.places}) once its disk has room: "
        f"it takes no writes to {', '.join(names)}"
        for node, names in by_node.items()
    ]


def _is_keeping_up(peer: PeerInfo) -> bool:
    """A copy of a busy stream is often a message or two short of `current`."""
    return not peer.offline and (peer.active or 0) < 5 * 10**9 and (peer.lag or 0) < MAX_LAG


def _add_replicas(status: Status, pulses: list[Pulse], needed: tuple[str, ...]) -> None:
    ends = {stream.name: stream.last_seq for stream in status.streams}
    for pulse in sorted(pulses, key=lambda pulse: pulse.replica):
        lag = {name: max(0, ends[name] - at) for name, at in pulse.positions.items() if name in ends}
        status.replicas.append(Replica(pulse.replica, pulse.service, pulse.release, lag))
        status.problems += [
            f"{pulse.replica} is {count} messages behind {name}"
            for name, count in lag.items()
            if count > MAX_LAG
        ]
        if pulse.key_fault:
            status.problems.append(f"{pulse.replica}: {pulse.key_fault}")
    running = {pulse.service for pulse in pulses}
    if "hall" not in running:  # which is all of them in one
        status.problems += [f"no {service} is running" for service in needed if service not in running]
    kept = {part for pulse in pulses for part in pulse.kept_history}
    status.problems += [f"no history replica keeps {part}" for part in HISTORY_PARTS if part not in kept]


def _add_partitions(status: Status, roster: Roster) -> None:
    for service in sorted({alive.service for alive in roster}):
        holders = {share: alive.replica for alive in roster.replicas(service) for share in alive.serving}
        status.partitions[service] = [holders.get(share) for share in range(roster.shares(service))]
        if idle := [str(share) for share in range(roster.shares(service)) if share not in holders]:
            status.problems.append(f"no {service} replica is serving partition {', '.join(idle)}")


async def _add_escrows(status: Status, bus: Bus) -> None:
    try:
        held, overdue = await asyncio.gather(
            bus.call(AskEscrows(), 2 * LISTEN_S), bus.call(AskOverdue(), 2 * LISTEN_S)
        )
    except Unavailable as error:
        status.problems.append(f"the escrows cannot be checked: {error}")
        return
    status.escrows, status.overdue = len(held.escrows), overdue.escrows
    status.held = sum(sum(escrow.holds.values()) for _, escrow in held.escrows.newest_first())
    status.entries = held.entries
    status.problems += [f"the escrow of {each.match} is overdue: {each.cause}" for each in overdue.escrows]
