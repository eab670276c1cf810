"""Replaces a node's damaged copy of a stream with a whole one.

nats-server drops the messages that it cannot read from its disk, reports itself healthy, and may go on to
lead the stream. So the nodes' copies are compared. One that lacks messages, or is stuck, is made again.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import orjson
import structlog

from stakehall.messages.refusals import Unavailable
from stakehall.service.leases import Lease
from stakehall.service.majority import HEARD_WITHIN_NS
from stakehall.store.layout import GAPLESS_STREAM_STARTS, is_halls_stream
from stakehall.store.streams import jetstream
from stakehall.transport.connection import Connection

REPORTS_SUBJECT = "$SYS.REQ.SERVER.PING.JSZ"
REPLACING = "replacing a node's damaged copy of a stream"
LOOK_EVERY_S = 1.0

Fault = Literal["short", "stuck"]
LOOKS_TO_BE_SURE: dict[Fault, int] = {"short": 3, "stuck": 8}
"""The nodes answer at different moments, so a copy that is only being changed may look either once."""

_FAR_BEHIND = 100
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
    first_seq: int
    last_seq: int
    is_current: bool = field(compare=False)
    lag: int = field(compare=False)

    @property
    def gaps(self) -> int:
        """Between its first message and its last."""
        return self.last_seq + 1 - self.first_seq - self.messages if self.messages else 0

    def lacks_some_of(self, other: "Copy") -> bool:
        """A copy that is only behind has fewer messages too, but has dropped no more."""
        dropped, other_dropped = self.last_seq - self.messages, other.last_seq - other.messages
        return self.messages < other.messages and dropped > other_dropped


@dataclass(frozen=True)
class StreamCopies:
    """A stream whose copies have all reported, and answer its leader."""

    config: dict[str, Any]
    leader: str
    copies: list[Copy]

    def faults(self, before: "StreamCopies | None") -> dict[str, Fault]:
        """By node. None is found while a copy is catching up, since that one may look short or whole."""
        earlier = before.copies if before else []
        reached = max((copy.last_seq for copy in earlier), default=0)
        stuck = [
            copy
            for copy in self.copies
            if copy in earlier and (copy.last_seq < reached or not copy.is_current)
        ]
        moving = [copy for copy in self.copies if copy not in stuck]
        if any(copy.lag >= _FAR_BEHIND for copy in moving):
            return {}
        is_gapless = self.config["name"].startswith(GAPLESS_STREAM_STARTS)
        miscounted = [copy for copy in self.copies if copy.gaps < 0 or (is_gapless and copy.gaps)]
        sound = [copy for copy in moving if copy not in miscounted]
        short = miscounted + [copy for copy in self.copies if any(map(copy.lacks_some_of, sound))]
        faults: dict[str, Fault] = {
            copy.node: "short" if copy in short else "stuck" for copy in short + stuck
        }
        # A damaged copy can count too many. So one copy outweighs two only where its count can be checked.
        is_outvoted = 2 * len(stuck if is_gapless else faults) > len(self.copies)
        return {} if is_outvoted else faults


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
        self._last_look: dict[str, StreamCopies] = {}
        self._faults: Counter[tuple[str, str, Fault]] = Counter()
        """For how many looks in a row each stream's copy on each node has been so."""

    def orders(self, streams: dict[str, StreamCopies]) -> list[Order]:
        self._replicas = max([self._replicas, *(len(stream.copies) for stream in streams.values())])
        found = [
            (name, node, fault)
            for name, stream in streams.items()
            for node, fault in stream.faults(self._last_look.get(name)).items()
        ]
        self._faults, self._last_look = Counter({each: self._faults[each] + 1 for each in found}), streams
        return [order for name, stream in streams.items() if (order := self._next_step(name, stream))]

    def _next_step(self, name: str, stream: StreamCopies) -> Order | None:
        """NATS gives a copy up only for another node, and keeps the leader's when a stream gets fewer."""
        is_sure = {
            node: looks >= LOOKS_TO_BE_SURE[fault]
            for (of, node, fault), looks in self._faults.items()
            if of == name
        }
        count = len(stream.copies)
        if not is_sure and count == self._replicas - 1:
            return Order(name, "UPDATE", stream.config | {"num_replicas": count + 1})
        node = (
            stream.leader if stream.leader in is_sure else max(is_sure, key=is_sure.__getitem__, default="")
        )
        if not is_sure.get(node) or len(is_sure) == count:
            return None
        if node == stream.leader:
            whole = next(copy.node for copy in stream.copies if copy.node not in is_sure)
            return Order(name, "LEADER.STEPDOWN", {"placement": {"preferred": whole}}, node)
        if count == self._replicas:
            return Order(name, "UPDATE", stream.config | {"num_replicas": count - 1}, node)
        return Order(name, "PEER.EVACUATE", {"peer": node}, node)


def settled_streams(reports: Iterable[Any]) -> dict[str, StreamCopies]:
    """From each node's answer. A stream that has a copy away or on the move is left out."""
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
        peers = {peer["name"]: peer for peer in cluster.get("replicas", ())} | {leader: {"current": True}}
        heard = {node for node, peer in peers.items() if 0 < peer.get("active", 1) < HEARD_WITHIN_NS}
        if heard == by_node.keys() and len(heard) == config["num_replicas"] and "desired" not in cluster:
            states = {node: detail["state"] for node, detail in by_node.items()}
            copies = [
                Copy(
                    node,
                    state["messages"],
                    state["first_seq"],
                    state["last_seq"],
                    peers[node]["current"],
                    peers[node].get("lag", 0),
                )
                for node, state in states.items()
            ]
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
