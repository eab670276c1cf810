"""docker-compose.yml as local processes: its commands, environments and NATS config, on loopback ports."""

import json
import os
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import yaml

from deploy.local.member import HOST, Member, free_port
from deploy.nats.users import password_variable
from deploy.passwords import keep_secrets
from stakehall.local import DataFolder, find_nats_server
from stakehall.transport.access import Access, ArchivePlace
from stakehall.transport.connection import Connection

ROOT = Path(__file__).parents[2]
STAKEHALL = (sys.executable, "-m", "stakehall_cli")
MOST_GATEWAYS = 8

_RELAY = (sys.executable, str(Path(__file__).with_name("relay.py")))


class Cluster:
    """Use it with `with`. Nothing runs until `start`, and the members may be altered before that."""

    def __init__(
        self,
        folder: Path,
        *,
        port: int = 0,
        scale: Mapping[str, int] | None = None,
        settings: Mapping[str, str] | None = None,
        program: Sequence[str] = STAKEHALL,
        with_network: bool = False,
    ) -> None:
        """`settings` are STAKEHALL_* variables. `with_network` puts a relay between the services and NATS."""
        DataFolder(folder).create()
        self.folder = folder.absolute()
        self.secrets = keep_secrets(self.folder / "secrets.env")
        self.settings = dict(settings or {})
        self._archive = ArchivePlace(str(self.folder / "archive"), self.secrets["STAKEHALL_ARCHIVE_KEY"])
        self.members: list[Member] = []
        self.url = f"http://{HOST}:{(port := port or free_port())}"
        self._program = program
        self._compose: dict[str, Any] = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
        self._gateway_ports = [free_port() for _ in range(MOST_GATEWAYS)]

        ports = self._add_nodes()
        self.nats = self._nats_for_services = _urls(ports)
        if with_network:
            relayed = {free_port(): [port] for port in ports}
            self._add_relay("network", relayed)
            self._nats_for_services = _urls(list(relayed))
        self._add_relay("proxy", {port: self._gateway_ports})
        for service, replicas in (self.replicas | dict(scale or {})).items():
            for _ in range(replicas):
                self.add(service)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        services = [member for member in self.members if member.role in self.replicas]
        for group in (services, self.members):
            for member in group:
                member.send(signal.SIGTERM)
            for member in group:
                member.wait()

    @property
    def replicas(self) -> dict[str, int]:
        """How many of each service compose starts."""
        return {
            name: service["deploy"]["replicas"]
            for name, service in self._compose.items()
            if service.get("command", [""])[0] == "serve" and "profiles" not in service
        }

    def start(self) -> None:
        """Whatever is not running, all at once: the order does not matter."""
        for member in self.members:
            if not member.is_running:
                member.start()

    def of(self, role: str) -> list[Member]:
        return [member for member in self.members if member.role == role]

    def add(self, service: str) -> Member:
        """One more replica, not yet started."""
        number, probe_port = len(self.of(service)) + 1, free_port()
        own = {"STAKEHALL_NATS": self._nats_for_services, "STAKEHALL_METRICS_PORT": str(probe_port)}
        if service == "gateway":
            own["STAKEHALL_PORT"] = str(self._gateway_ports[number - 1])
        command = [*self._program, *self._compose[service]["command"]]
        return self._add(f"{service}-{number}", service, command, self.environment(service) | own, probe_port)

    def environment(self, service: str) -> dict[str, str]:
        """That of one of the hall's containers, such as `auditor`."""
        local = {"STAKEHALL_NATS": self.nats, "STAKEHALL_HOST": HOST}
        if "STAKEHALL_ARCHIVE_URL" in (environment := self._environment(service)):
            local["STAKEHALL_ARCHIVE_URL"] = self._archive.url or ""
        return environment | local | self.settings

    def connection(self, user: str) -> Connection:
        """A way in to NATS as that user, which is never through the network's relay."""
        access = Access(self.secrets[password_variable(user)])
        return Connection(
            self.nats.split(","), user, replicas=len(self.of("nats")), access=access, archive=self._archive
        )

    def violations(self) -> list[str]:
        """What NATS has refused to any user so far."""
        logs = [node.log_file.read_text() for node in self.of("nats") if node.process]
        return [line for log in logs for line in log.splitlines() if "Violation" in line]

    def _environment(self, name: str) -> dict[str, str]:
        def filled(value: str) -> str:
            return re.sub(r"\$\{(\w+)[^}]*\}", lambda variable: self.secrets.get(variable[1], ""), value)

        inherited = {key: value for key, value in os.environ.items() if not key.startswith("STAKEHALL_")}
        given = self._compose[name]["environment"].items()
        return inherited | {key: filled(value) for key, value in given if value is not None}

    def _add_nodes(self) -> list[int]:
        route_ports = {name: free_port() for name in self._compose if name.startswith("nats-")}
        program, ports = str(find_nats_server()), []
        for name, route_port in route_ports.items():
            environment, monitor_port = self._environment(name), free_port()
            ports.append(free_port())
            for node, port in route_ports.items():
                environment["NATS_ROUTES"] = environment["NATS_ROUTES"].replace(
                    f"{node}:6222", f"{HOST}:{port}"
                )
            environment |= {
                "NATS_LISTEN": json.dumps(f"{HOST}:{ports[-1]}"),
                "NATS_CLUSTER_LISTEN": json.dumps(f"{HOST}:{route_port}"),
                "NATS_MONITOR": json.dumps(f"{HOST}:{monitor_port}"),
                "NATS_STORE": json.dumps("."),
            }
            words = [
                word.replace("/etc/nats", f"{ROOT}/deploy/nats") for word in self._compose[name]["command"]
            ]
            self._add(name, "nats", [program, *words], environment, monitor_port)
        return ports

    def _add_relay(self, role: str, routes: Mapping[int, list[int]]) -> None:
        words = [f"{port}={','.join(map(str, targets))}" for port, targets in routes.items()]
        self._add(role, role, [*_RELAY, *words], dict(os.environ), 0)

    def _add(
        self, name: str, role: str, command: list[str], environment: dict[str, str], port: int
    ) -> Member:
        self.members.append(Member(name, role, command, environment, self.folder / name, port))
        return self.members[-1]


def _urls(ports: list[int]) -> str:
    return ",".join(f"nats://{HOST}:{port}" for port in ports)
