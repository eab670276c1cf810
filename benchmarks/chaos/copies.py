"""Whether the three nodes hold the same, by what each says of its own copies."""

import asyncio
import time
from typing import Any

from deploy.local.cluster import Cluster
from deploy.local.probes import report_of
from stakehall.local import LocalError

HEAL_S = 60


async def until_copies_agree(cluster: Cluster) -> None:
    """Raises LocalError. Each stream must agree at some moment, since play goes on."""
    deadline, agreed = time.monotonic() + HEAL_S, set()
    while True:
        reports = await asyncio.gather(*(report_of(node, "jsz?streams=true") for node in cluster.of("nats")))
        nodes = list(map(_copies, reports))
        streams = {name: [node.get(name) for node in nodes] for name in set().union(*nodes)}
        agreed |= {name for name, copies in streams.items() if len(set(copies)) == 1}
        if not (differing := {name: streams[name] for name in streams.keys() - agreed}):
            return
        if time.monotonic() > deadline:
            raise LocalError(f"the nodes' copies still differ, as (first, last, messages): {differing}")
        await asyncio.sleep(0.5)


def _copies(report: Any) -> dict[str, tuple[int, int, int]]:
    streams = [
        each for account in report.get("account_details", ()) for each in account.get("stream_detail", ())
    ]
    states = {each["name"]: each["state"] for each in streams}
    return {
        name: (state["first_seq"] if state["messages"] else 0, state["last_seq"], state["messages"])
        for name, state in states.items()
    }
