"""Asking the members of a local cluster how they are, as compose and Prometheus do."""

import asyncio
import time
from typing import Any

import httpx
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from deploy.local.cluster import Cluster
from deploy.local.member import Member
from stakehall.local import LocalError

PATIENCE_S = 120


async def until_ready(cluster: Cluster) -> None:
    """Until every member that has been started is healthy, and a match can be played. Raises LocalError."""
    started = [member for member in cluster.members if member.process]
    deadline = time.monotonic() + PATIENCE_S
    async with httpx.AsyncClient(trust_env=False, verify=False) as web:
        for url, name in _probes(cluster, started).items():
            while not await _answers(web, url):
                if dead := next((member for member in started if not member.is_running), None):
                    raise LocalError(f"{dead.name} stopped ({dead.last_words}); see {dead.log_file}")
                if time.monotonic() > deadline:
                    raise LocalError(
                        f"{name} was not ready in {PATIENCE_S}s; the logs are in {cluster.folder}"
                    )
                await asyncio.sleep(0.2)


def _probes(cluster: Cluster, members: list[Member]) -> dict[str, str]:
    probes = {
        f"{member.probe_url}/{'healthz' if member.role == 'nats' else 'readyz'}": member.name
        for member in members
        if member.probe_port
    }
    has_gateway = any(member.role == "gateway" for member in members)
    return probes | ({f"{cluster.url}/readyz": "the hall"} if has_gateway else {})


async def _answers(web: httpx.AsyncClient, url: str) -> bool:
    try:
        return (await web.get(url)).is_success
    except httpx.TransportError:
        return False


async def report_of(node: Member, path: str) -> Any:
    """One of a NATS node's monitoring pages, such as `jsz`."""
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE_S) as web:
        return (await web.get(f"{node.probe_url}/{path}")).json()


async def metrics_of(member: Member) -> list[Sample]:
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE_S) as web:
        text = (await web.get(f"{member.probe_url}/metrics")).raise_for_status().text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


async def replica_of(member: Member) -> str:
    """The id that it holds its leases under."""
    samples = await metrics_of(member)
    return next(sample.labels["replica"] for sample in samples if sample.name == "stakehall_replica_info")
