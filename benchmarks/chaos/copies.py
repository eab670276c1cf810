"""Whether the three nodes hold the same, by what each says of its own copies."""

import asyncio
import time
from typing import Any, NamedTuple

from deploy.local.cluster import Cluster
from deploy.local.probes import report_of
from stakehall.local import LocalError
from stakehall.store.layout import GAPLESS_STREAM_STARTS

HEAL_S = 90


class Held(NamedTuple):
    last: int = -1
    messages: int = -1


async def until_copies_agree(cluster: Cluster) -> None:
    """Raises LocalError. Each stream must agree at some moment."""
    deadline = time.monotonic() + HEAL_S
    agreed: set[str] = set()
    ends: dict[str, int] = {}
    while True:
        reports = await asyncio.gather(*(report_of(node, "jsz?streams=true") for node in cluster.of("nats")))
        nodes = list(map(_held, reports))
        streams = {name: [node.get(name, Held()) for node in nodes] for name in set().union(*nodes)}
        for name, copies in streams.items():
            if agree(name, copies, ends.setdefault(name, max(copies).last)):
                agreed.add(name)
        if not (differing := {name: streams[name] for name in streams.keys() - agreed}):
            return
        if time.monotonic() > deadline:
            raise LocalError(f"the nodes' copies still differ: {differing}")
        await asyncio.sleep(0.5)


def agree(stream: str, copies: list[Held], end: int) -> bool:
    """Play goes on between the answers. So each need only reach an earlier end, with none lost."""
    is_gapless = stream.startswith(GAPLESS_STREAM_STARTS)
    counts = {copy.last - copy.messages if is_gapless else copy.messages for copy in copies}
    return len(counts) == 1 and min(copies).last >= end


def _held(report: Any) -> dict[str, Held]:
    accounts = report.get("account_details", ())
    streams = [each for account in accounts for each in account.get("stream_detail", ())]
    return {each["name"]: Held(each["state"]["last_seq"], each["state"]["messages"]) for each in streams}
