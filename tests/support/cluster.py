"""A local cluster for tests: the deployed NATS config, users and commands."""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager

from deploy.local.cluster import STAKEHALL, Cluster
from deploy.local.probes import until_ready
from stakehall_cli.hosting import SERVICES
from tests.support.forked import run_forked
from tests.support.hall import variables


@contextmanager
def running_cluster(folder, **settings):
    """One replica of each service."""
    with Cluster(folder, scale=dict.fromkeys(SERVICES, 1), settings=variables(**settings)) as cluster:
        cluster.start()
        asyncio.run(until_ready(cluster))
        yield cluster


@asynccontextmanager
async def linked(cluster, user):
    connection = cluster.connection(user)
    async with connection.running():
        await connection.ready(60)
        yield connection


async def as_auditor(cluster, *arguments):
    """Runs a command to its end."""
    return await asyncio.to_thread(
        run_forked,
        [*STAKEHALL, *map(str, arguments)],
        env=cluster.environment("auditor"),
        cwd=cluster.folder,
    )


def log_lines(cluster, service):
    return [
        json.loads(line)
        for member in cluster.of(service)
        for line in member.log_file.read_text().splitlines()
    ]
