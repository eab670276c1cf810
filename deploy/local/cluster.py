"""docker-compose.yml as local processes: its commands, environments and NATS config, on loopback ports."""

import json
import os
import re
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import yaml

from deploy.local.member import HOST, Machine, Member, free_port
from deploy.nats.users import password_variable
from deploy.passwords import keep_secrets
from stakehall.local import DataFolder, find_nats_server
from stakehall.transport.access import Access, ArchivePlace
from stakehall.transport.connection import Connection

ROOT = Path(__file__).parents[2]
STAKEHALL = (sys.executable, "-m", "stakehall_cli")
MOST_GATEWAYS = 8

_PROXY = (sys.executable, str(Path(__file__).with_name("proxy.py")))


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
        machine_for: Callable[[str], Machine] = lambda _: Machine(),
    ) -> None:
        """`settings` are STAKEHALL_* variables.

        `machine_for` is asked for each node by its name, and for `services-N`, where each Nth replica runs.
        """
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
        self._machine_for = machine_for

        self.nats = ",".join(f"nats://{address}" for address in self._add_nodes())
        gateways = [f"{self._machine_of(n).host}:{own}" for n, own in enumerate(self._gateway_ports, 1)]
        self._add("proxy", "proxy", [*_PROXY, str(port), *gateways], dict(os.environ), 0, Machine())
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
        machine = self._machine_of(number)
        own = {"STAKEHALL_HOST": machine.host, "STAKEHALL_METRICS_PORT": str(probe_port)}
        if service == "gateway":
            own["STAKEHALL_PORT"] = str(self._gateway_ports[number - 1])
        command = [*self._program, *self._compose[service]["command"]]
        environment = self.environment(service) | own
        return self._add(f"{service}-{number}", service, command, environment, probe_port, machine)

    def environment(self, service: str) -> dict[str, str]:
        """That of one of the hall's containers, such as `auditor`."""
        local = {"STAKEHALL_NATS": self.nats, "STAKEHALL_HOST": HOST}
        if "STAKEHALL_ARCHIVE_URL" in (environment := self._environment(service)):
            local["STAKEHALL_ARCHIVE_URL"] = self._archive.url or ""
        return environment | local | self.settings

    def connection(self, user: str) -> Connection:
        """A way in to NATS as that user."""
        access = Access(self.secrets[password_variable(user)])
        return Connection(
            self.nats.split(","), user, replicas=len(self.of("nats")), access=access, archive=self._archive
        )

    def violations(self) -> list[str]:
        """What NATS has refused to any user so far."""
        return [line for node in self.of("nats") for line in node.log.splitlines() if "Violation" in line]

    def _environment(self, name: str) -> dict[str, str]:
        def filled(value: str) -> str:
            return re.sub(r"\$\{(\w+)[^}]*\}", lambda variable: self.secrets.get(variable[1], ""), value)

        inherited = {key: value for key, value in os.environ.items() if not key.startswith("STAKEHALL_")}
        given = self._compose[name]["environment"].items()
        return inherited | {key: filled(value) for key, value in given if value is not None}

    def _machine_of(self, replica: int) -> Machine:
        return self._machine_for(f"services-{replica}")

    def _add_nodes(self) -> list[str]:
        """Returns the addresses that clients reach them at."""
        machines = {name: self._machine_for(name) for name in self._compose if name.startswith("nats-")}
        routes = {name: f"{machine.host}:{free_port()}" for name, machine in machines.items()}
        program, addresses = str(find_nats_server()), []
        for name, machine in machines.items():
            environment, monitor_port = self._environment(name), free_port()
            addresses.append(f"{machine.host}:{free_port()}")
            for node, route in routes.items():
                environment["NATS_ROUTES"] = environment["NATS_ROUTES"].replace(f"{node}:6222", route)
            environment |= {
                "NATS_LISTEN": json.dumps(addresses[-1]),
                "NATS_CLUSTER_LISTEN": json.dumps(routes[name]),
                "NATS_MONITOR": json.dumps(f"{machine.host}:{monitor_port}"),
                "NATS_STORE": json.dumps("."),
            }
            words = [
                word.replace("/etc/nats", f"{ROOT}/deploy/nats") for word in self._compose[name]["command"]
            ]
            self._add(name, "nats", [program, *words], environment, monitor_port, machine)
        return addresses

    def _add(
        self,
        name: str,
        role: str,
        command: list[str],
        environment: dict[str, str],
        port: int,
        machine: Machine,
    ) -> Member:
        self.members.append(Member(name, role, command, environment, self.folder / name, port, machine))
        return self.members[-1]
