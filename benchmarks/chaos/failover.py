"""How long play stalls when a NATS node is lost, beside how long the server itself takes.

The server waits 4 to 9 s before it elects a leader, for each stream apart, and has no setting for that.
A bare client needs one stream. The hall's unluckiest player needs the slowest of many.
"""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from statistics import median

import nats
from nats.errors import Error as NatsError
from nats.js import JetStreamContext

from benchmarks.chaos.faults import network, processes
from benchmarks.chaos.faults.target import ELECTION_S, Target
from benchmarks.chaos.run import Run
from deploy.local.member import Member
from deploy.nats.users import password_variable
from stakehall.store.management import create_stream
from stakehall.store.streams import READ_PATIENCE_S, Stream, patiently
from stakehall.transport.waiting import alongside

BARE = "BARE"
_APPEND_EVERY_S = 0.1
_COLUMNS = ("bare client", "last leader", "move", "start")
_ELECTED = re.compile(
    r"\] (\S+ \S+) \[INF\] .*(?:new stream leader|is new JetStream cluster metadata leader)"
)
_LOSSES = {
    "kill -9 a node": processes.kill_node,
    "freeze a node": processes.freeze_node,
    "network: cut a node off": network.cut_node_off,
    "network: split a node from nodes": network.split_node,
}


async def measure(run: Run, times: int, only: Sequence[str]) -> list[str]:
    """Prints a line for each loss. The node that is lost is the bare stream's leader."""
    names = [name for name in _LOSSES if not only or any(text in name for text in only)]
    rows: dict[str, list[list[float]]] = {name: [] for name in names if run.sandbox or "network" not in name}
    maker = run.cluster.connection("hall")
    async with run.playing() as (_, target), maker.running():
        await maker.ready()
        await create_stream(maker, BARE, subjects=[BARE])
        print(f"\n{'Seconds':42}", *(f"{column:>11}" for column in _COLUMNS))
        for name in list(rows) * times:
            info = await patiently(Stream(maker, BARE, BARE).info, READ_PATIENCE_S)
            (leader,) = (
                node for node in target.nodes if info and info.cluster and info.cluster.leader == node.name
            )
            rows[name].append(await _lose(run, target, name, leader))
            _show(name, rows[name][-1])
    print()
    for name, each in rows.items():
        _show(f"{name}, median", [median(column) for column in zip(*each, strict=True)])
    return run.witness.problems


async def _lose(run: Run, target: Target, name: str, node: Member) -> list[float]:
    urls = dict(zip(target.nodes, run.cluster.nats.split(","), strict=True))
    password = run.cluster.secrets[password_variable("hall")]
    survivors = [each for each in target.nodes if each is not node]
    stored = [time.monotonic()]
    bare = await nats.connect(urls[survivors[0]], user="hall", password=password)
    async with bare, alongside(_append(bare.jetstream(timeout=5 * _APPEND_EVERY_S), stored)):
        began, wall = time.monotonic(), time.time()
        await _LOSSES[name](target, node)
        await run.until_calm()
    waits = run.witness.longest_waits(began, target.carried_on_at)  # its return may cause more elections
    return [
        max(later - earlier for earlier, later in pairwise(stored) if earlier < target.carried_on_at),
        max(
            (at - wall for each in survivors for at in _elections(each) if 0 < at - wall < ELECTION_S),
            default=0,
        ),
        waits.get("move", 0),
        waits.get("start", 0),
    ]


async def _append(js: JetStreamContext, stored: list[float]) -> None:
    while True:
        with suppress(NatsError):
            await js.publish(BARE, b"x")
            stored.append(time.monotonic())
        await asyncio.sleep(_APPEND_EVERY_S)


def _elections(node: Member) -> list[float]:
    """When it became the leader of anything, by its log."""
    times = _ELECTED.findall(node.log)
    return [datetime.strptime(each, "%Y/%m/%d %H:%M:%S.%f").astimezone().timestamp() for each in times]


def _show(name: str, row: list[float]) -> None:
    print(f"{name:42}", *(f"{seconds:11.1f}" for seconds in row), flush=True)
