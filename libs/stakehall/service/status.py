"""How a running hall is doing, as its auditor can see it."""

import asyncio
from dataclasses import dataclass, field

from stakehall.log import Bus, Link, Roster, Stream, layout
from stakehall.messages.calls.replicas import PULSE_S, Alive, Pulse
from stakehall.messages.calls.wallet import AskEscrows
from stakehall.messages.names import partition_of
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.records.ledger import OVERDUE_MS, Escrow
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import now_ms

LISTEN_S = 1.5 * PULSE_S
MAX_LAG = 1000
"""Messages. A follower further behind than this is a problem."""

_READS_AT_ONCE = 128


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
class Overdue:
    match: str
    game: str
    chips: int
    cause: str
    overdue_ms: int


@dataclass
class Status:
    replicas: list[Replica] = field(default_factory=list)
    partitions: dict[str, list[str | None]] = field(default_factory=dict)
    """For each service, who is answering for each share of its work."""
    streams: list[StreamState] = field(default_factory=list)
    storage_bytes: int = 0
    """On each node."""
    escrows: int | None = None
    held: int | None = None
    overdue: list[Overdue] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


async def take_status(link: Link, needed: tuple[str, ...]) -> Status:
    """`needed` are the services that a hall must have. A part that does not answer becomes a problem."""
    status, bus, roster = Status(), Bus(link), Roster(silence_s=LISTEN_S)
    pulses: dict[str, Pulse] = {}
    with (
        bus.hearing(Alive, roster.hear),
        bus.hearing(Pulse, lambda pulse: pulses.update({pulse.replica: pulse})),
    ):
        # The streams come first, so that no follower is taken to lag behind what came after its pulse.
        await _add_streams(status, link)
        await asyncio.gather(asyncio.sleep(LISTEN_S), _add_escrows(status, link, bus))
    _add_replicas(status, list(pulses.values()), needed)
    _add_partitions(status, roster)
    return status


async def _add_streams(status: Status, link: Link) -> None:
    async def add(name: str) -> None:
        try:
            info = await Stream(link, name, "").info()
        except Unavailable:
            status.problems.append(f"{name} has no leader")
            return
        if info:
            state, cluster, copies = info["state"], info.get("cluster", {}), info["config"]["num_replicas"]
            current = 1 + sum(_is_keeping_up(peer) for peer in cluster.get("replicas", ()))
            counts = state["messages"], state["bytes"], state["last_seq"]
            status.streams.append(StreamState(name, *counts, cluster.get("leader"), copies, current))

    try:
        await asyncio.gather(*map(add, await layout.stream_names(link)))
    except Unavailable as error:
        status.problems.append(f"the streams cannot be listed: {error}")
    status.streams.sort(key=lambda stream: stream.name)
    status.storage_bytes = sum(stream.bytes for stream in status.streams)
    if thin := [stream.name for stream in status.streams if stream.current_copies < stream.copies]:
        status.problems.append(f"a NATS node is away or behind for {', '.join(thin)}")


def _is_keeping_up(peer: dict[str, int]) -> bool:
    """A copy of a busy stream is often a message or two short of `current`."""
    return not peer.get("offline") and peer["active"] < 5 * 10**9 and peer.get("lag", 0) < MAX_LAG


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
    running = {pulse.service for pulse in pulses}
    if "hall" not in running:  # which is all of them in one
        status.problems += [f"no {service} is running" for service in needed if service not in running]


def _add_partitions(status: Status, roster: Roster) -> None:
    for service in sorted({alive.service for alive in roster}):
        holders = {share: alive.replica for alive in roster.replicas(service) for share in alive.serving}
        status.partitions[service] = [holders.get(share) for share in range(roster.shares(service))]
        if idle := [str(share) for share in range(roster.shares(service)) if share not in holders]:
            status.problems.append(f"no {service} replica is serving partition {', '.join(idle)}")


async def _add_escrows(status: Status, link: Link, bus: Bus) -> None:
    reads, asked_at = asyncio.Semaphore(_READS_AT_ONCE), now_ms()

    async def check(match: str, escrow: Escrow) -> None:
        async with reads:
            stored = await layout.matches(link, partition_of(match)).last_record(commit_subject(match))
        cause, since = _owed(escrow, Commit.decode(stored.data) if stored else None)
        if since is not None and asked_at - since > OVERDUE_MS:
            chips = sum(escrow.holds.values())
            status.overdue.append(Overdue(match, escrow.game, chips, cause, asked_at - since))
            status.problems.append(f"the escrow of {match} is overdue: {cause}")

    try:
        escrows = (await bus.call(AskEscrows(), 2 * LISTEN_S)).escrows
        status.escrows = len(escrows)
        status.held = sum(sum(escrow.holds.values()) for escrow in escrows.values())
        await asyncio.gather(*(check(*escrow) for escrow in escrows.items()))
    except Unavailable as error:
        status.problems.append(f"the escrows cannot be checked: {error}")


def _owed(escrow: Escrow, last: Commit | None) -> tuple[str, int | None]:
    """What the hall next owes an open escrow, and since when."""
    if not last:
        return "its match was never opened", escrow.opened_at
    if last.result:
        return "its match is over and unpaid", last.at
    return "a deadline was never met", last.due
