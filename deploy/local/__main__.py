"""Run what docker-compose.yml describes as local processes, until Ctrl-C. Any that stops is restarted."""

import argparse
import asyncio
import math
import os
import sys
from functools import partial
from pathlib import Path

from deploy.local.cluster import MOST_GATEWAYS, ROOT, STAKEHALL, Cluster
from deploy.local.member import HOST
from deploy.local.probes import until_ready
from deploy.nats.users import password_variable
from stakehall.format1.gate import UNMIGRATED, read_stage
from stakehall.local import DataFolder, LocalError
from stakehall.local.tenancy import tenancy
from stakehall.store.streams import patiently
from stakehall_cli.hosting import SERVICES, listen, run_until_stopped

RESTART_S = 1


def _scale(text: str) -> tuple[str, int]:
    service, _, count = text.partition("=")
    if service not in SERVICES or not count.isdecimal() or not 1 <= int(count) <= MOST_GATEWAYS:
        raise argparse.ArgumentTypeError(f"write a service and 1 to {MOST_GATEWAYS} replicas, like table=4")
    return service, int(count)


def _banner(cluster: Cluster) -> str:
    lines = [f"Stakehall is open at {cluster.url}"]
    for member in cluster.members:
        probe = member.probe_url if member.probe_port else ""
        lines.append(f"  {member.name:14} pid {member.process and member.process.pid:<8} {probe}".rstrip())
    lines += [
        f"Logs and secrets.env are in {cluster.folder}. For reports:",
        f"  . {cluster.folder}/auditor.env && .venv/bin/stakehall status",
        "Ctrl-C stops it.",
    ]
    return "\n".join(lines)


async def _prepare_store(cluster: Cluster, backup: Path | None) -> None:
    """Restores or migrates with only the nodes running: a service would leave the store no longer empty."""
    for node in cluster.of("nats"):
        node.start()
    await until_ready(cluster)
    if backup:
        await _run_as_hall(cluster, "restore", "--", str(backup))
        return
    async with (connection := cluster.connection("hall")).running():
        stage = await patiently(partial(read_stage, connection), math.inf)
    if stage in UNMIGRATED:
        await _run_as_hall(cluster, "migrate")


async def _run_as_hall(cluster: Cluster, *command: str) -> None:
    password = {"STAKEHALL_NATS_PASSWORD": cluster.secrets[password_variable("hall")]}
    process = await asyncio.create_subprocess_exec(
        *STAKEHALL, *command, env=cluster.environment("auditor") | password
    )
    if await process.wait():
        raise LocalError(f"`stakehall {command[0]}` failed, so the cluster has not started")


async def _run(cluster: Cluster, backup: Path | None) -> None:
    if backup or any(node.folder.exists() for node in cluster.of("nats")):
        await _prepare_store(cluster, backup)
    auditor = cluster.environment("auditor")
    exports = [f"export {name}={auditor[name]}\n" for name in ("STAKEHALL_NATS", "STAKEHALL_NATS_PASSWORD")]
    DataFolder(cluster.folder).write_secret("auditor.env", "".join(exports))
    cluster.start()
    await until_ready(cluster)
    print(_banner(cluster), flush=True)
    while True:
        await asyncio.sleep(RESTART_S)
        for member in cluster.members:
            if not member.is_running:
                member.start()
                print(
                    f"{member.name} stopped; it is now pid {member.process and member.process.pid}",
                    flush=True,
                )


def main() -> None:
    parser = argparse.ArgumentParser(prog="make cluster ARGS=", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data/cluster"), help="default: data/cluster")
    parser.add_argument("--port", type=int, default=8000, help="the proxy's; default: 8000")
    parser.add_argument("--scale", type=_scale, action="append", default=[], metavar="SERVICE=N")
    parser.add_argument("--restore", type=Path, metavar="FILE", help="a backup to fill a new --data with")
    flags = parser.parse_args()
    own = {name: value for name, value in os.environ.items() if name.startswith("STAKEHALL_")}
    settings = {"STAKEHALL_CONFIG": str(ROOT / "stakehall.yml")} | own
    # Left in the shell by auditor.env, and no service's.
    for name in ("STAKEHALL_NATS", "STAKEHALL_NATS_PASSWORD"):
        settings.pop(name, None)
    try:
        folder = DataFolder(flags.data)
        folder.create()
        with tenancy(folder, "hall") as tenant:
            if holder := tenant.claim():
                raise LocalError(f"pid {holder.pid} is using {folder.path}; stop it, or name another --data")
            listen(HOST, flags.port).close()
            with Cluster(folder.path, port=flags.port, scale=dict(flags.scale), settings=settings) as cluster:
                run_until_stopped(_run(cluster, flags.restore))
    except LocalError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
