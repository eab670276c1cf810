"""Replaces a node's damaged copy of a stream with a whole one.

nats-server drops the messages that it cannot read from its disk, reports itself healthy, and may go on to
lead the stream. So the nodes' copies are compared. One that lacks messages is taken out, and made again.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import orjson
import structlog

from stakehall.messages.refusals import Unavailable
from stakehall.service.leases import Lease
from stakehall.store.layout import is_halls_stream
from stakehall.store.streams import jetstream
from stakehall.transport.connection import Connection

REPORTS_SUBJECT = "$SYS.REQ.SERVER.PING.JSZ"
REPLACING = "replacing a node's damaged copy of a stream"
LOOK_EVERY_S = 1.0
LOOKS_TO_BE_SURE = 3
"""The nodes answer at different moments, so a copy that is only being changed may look short once."""

_ANSWER_S = 1.0
_LOG_IN_S = 10
_REFUSED_S = 60
_QUESTION = orjson.dumps({"account": "$G", "streams": True, "config": True})
_log = structlog.get_logger()


def inspector_of(user: str) -> str:
    """The NATS user, in the system account and with that one's password, that asks what the nodes hold."""
    return f"{user}_inspector"


@dataclass(frozen=True)
class Copy:
    node: str
    messages: int
    last_seq: int

    def lacks_some_of(self, other: "Copy") -> bool:
        """A copy that is only behind has fewer messages too, but no more gaps."""
        gaps, other_gaps = self.last_seq - self.messages, other.last_seq - other.messages
        return self.messages < other.messages and gaps > other_gaps


@dataclass(frozen=True)
class StreamCopies:
    """A stream whose copies have all reported, and follow its leader."""

    config: dict[str, Any]
    leader: str
    copies: list[Copy]


@dataclass(frozen=True)
class Order:
    stream: str
    verb: Literal["LEADER.STEPDOWN", "UPDATE", "PEER.EVACUATE"]
    body: dict[str, Any]
    damaged_node: str | None = None


class CopyRepair:
    """Decides each step from what the nodes report, so any replica can go on where another stopped."""

    def __init__(self, replicas: int) -> None:
        self._replicas = replicas
        self._short_for: Counter[tuple[str, str]] = Counter()

    def orders(self, streams: dict[str, StreamCopies]) -> list[Order]:
        self._replicas = max([self._replicas, *(len(stream.copies) for stream in streams.values())])
        self._short_for = Counter(
            {
                (name, copy.node): self._short_for[name, copy.node] + 1
                for name, stream in streams.items()
                for copy in stream.copies
                if any(map(copy.lacks_some_of, stream.copies))
            }
        )
        return [order for name, stream in streams.items() if (order := self._next_step(name, stream))]

    def _next_step(self, name: str, stream: StreamCopies) -> Order | None:
        """NATS gives a copy up only for another node, and keeps the leader's when a stream gets fewer."""
        looks, node = max((self._short_for[name, copy.node], copy.node) for copy in stream.copies)
        count = len(stream.copies)
        if not looks:
            is_a_copy_out = count == self._replicas - 1
            return (
                Order(name, "UPDATE", stream.config | {"num_replicas": count + 1}) if is_a_copy_out else None
            )
        if leader_looks := self._short_for[name, stream.leader]:
            best = max(stream.copies, key=lambda copy: copy.messages)
            order = Order(name, "LEADER.STEPDOWN", {"placement": {"preferred": best.node}}, stream.leader)
            return order if leader_looks >= LOOKS_TO_BE_SURE else None
        if looks < LOOKS_TO_BE_SURE:
            return None
        if count == self._replicas:
            return Order(name, "UPDATE", stream.config | {"num_replicas": count - 1}, node)
        return Order(name, "PEER.EVACUATE", {"peer": node}, node)


def settled_streams(reports: Iterable[Any]) -> dict[str, StreamCopies]:
    """From each node's answer. A stream that has a copy away, behind or on the move is left out."""
    details: dict[str, dict[str, Any]] = defaultdict(dict)
    for report in reports:
        for account in report.get("data", {}).get("account_details", ()):
            for detail in account.get("stream_detail", ()):
                details[detail["name"]][report["server"]["name"]] = detail
    streams = {}
    for name, by_node in details.items():
        leaders = {detail.get("cluster", {}).get("leader") for detail in by_node.values()}
        if not is_halls_stream(name) or len(leaders) != 1 or (leader := leaders.pop()) not in by_node:
            continue
        config, cluster = by_node[leader]["config"], by_node[leader]["cluster"]
        following = {leader, *(peer["name"] for peer in cluster.get("replicas", ()) if _is_following(peer))}
        if (
            following == by_node.keys()
            and len(following) == config["num_replicas"]
            and "desired" not in cluster
        ):
            states = {node: detail["state"] for node, detail in by_node.items()}
            copies = [Copy(node, state["messages"], state["last_seq"]) for node, state in states.items()]
            streams[name] = StreamCopies(config, leader, copies)
    return streams


async def keep_copies_whole(connection: Connection, lease: Lease) -> None:
    lease.now_serving()
    repair = CopyRepair(connection.replicas)
    inspector = connection.twin(name=inspector_of(connection.name))
    async with inspector.running():
        while await _logs_in(inspector):
            await asyncio.sleep(LOOK_EVERY_S)
            streams = settled_streams(await _reports(inspector))
            with suppress(Unavailable):
                await asyncio.gather(*(_give(connection, order) for order in repair.orders(streams)))
    await asyncio.sleep(_REFUSED_S)  # the lease then starts it again


async def _logs_in(inspector: Connection) -> bool:
    try:
        await inspector.ready(_LOG_IN_S)
    except Unavailable as error:
        _log.warning("the nodes' copies cannot be compared", user=inspector.name, error=error.detail)
    return inspector.connected


async def _reports(inspector: Connection) -> list[Any]:
    reports: list[Any] = []
    inbox = inspector.client.new_inbox()
    listener = inspector.listen(inbox, lambda answer: reports.append(orjson.loads(answer.data or b"{}")))
    inspector.post(REPORTS_SUBJECT, _QUESTION, inbox)
    await asyncio.sleep(_ANSWER_S)
    inspector.stop_listening(listener)
    return reports


async def _give(connection: Connection, order: Order) -> None:
    subject = f"$JS.API.STREAM.{order.verb}.{order.stream}"
    with jetstream(connection):
        answer = await connection.client.request(
            subject, orjson.dumps(order.body), connection.store_timeout_s
        )
    _log.warning(
        REPLACING,
        stream=order.stream,
        node=order.damaged_node,
        step=order.verb,
        refusal=orjson.loads(answer.data).get("error"),
    )


def _is_following(peer: dict[str, Any]) -> bool:
    """A copy of a busy stream is often a message or two short of `current`."""
    return not peer.get("offline") and 0 < peer["active"] < 2 * 10**9 and peer.get("lag", 0) < 100
