"""What the nodes say of their copies of each stream, and which copy that shows to be at fault."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from stakehall.service.majority import HEARD_WITHIN_NS
from stakehall.store.layout import GAPLESS_STREAM_STARTS, is_halls_stream

Fault = Literal["short", "stuck"]

_FAR_BEHIND = 100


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
