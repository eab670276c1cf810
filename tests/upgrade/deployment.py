"""Three NATS nodes and a hall's services as plain processes, each of either release."""

import asyncio
import json
import signal
import sys
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE, CompletedProcess

import httpx

from deploy.local.member import HOST, Member, free_port
from stakehall.store.streams import jetstream
from stakehall.transport.access import Access
from stakehall.transport.connection import Connection
from tests.support.hall import ADMIN_TOKEN, Visitors, eventually, variables
from tests.upgrade.releases import ROOT

STAKEHALL = [sys.executable, "-m", "stakehall_cli"]
PATIENCE_S = 180


class Deployment:
    """Use it with `with`. The nodes keep their ports and folders over a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.members = []
        self.secrets = {}
        self._nodes = {f"nats-{n}": (free_port(), free_port(), free_port()) for n in (1, 2, 3)}
        self.nats = [f"nats://{HOST}:{port}" for port, _, _ in self._nodes.values()]
        (folder / ".env").write_text(f"STAKEHALL_ADMIN_TOKEN={ADMIN_TOKEN}\n")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for member in self.members:
            member.send(signal.SIGKILL)
            member.wait()

    async def make_secrets(self, release):
        await self.python(release, "-m", "deploy.passwords", ".env")
        self.secrets = dict(line.split("=", 1) for line in (self.folder / ".env").read_text().splitlines())

    def start_node(self, release, name):
        port, route_port, monitor_port = self._nodes[name]
        password = self.secrets["NATS_ROUTE_PASSWORD"]
        places = {
            "NATS_LISTEN": f"{HOST}:{port}",
            "NATS_CLUSTER_LISTEN": f"{HOST}:{route_port}",
            "NATS_MONITOR": f"{HOST}:{monitor_port}",
            "NATS_STORE": ".",
            "NATS_ROUTES": [f"nats://route:{password}@{HOST}:{each[1]}" for each in self._nodes.values()],
        }
        environment = self.secrets | {key: json.dumps(value) for key, value in places.items()}
        if release.root != ROOT:
            environment["GOMAXPROCS"] = "1"  # as its Compose file has
        command = [str(release.nats_server), "--config", f"{release.root}/deploy/nats/nats.conf"]
        return self._start(name, "nats", command, environment | {"NATS_NAME": name}, monitor_port)

    async def start_nodes(self, release):
        nodes = [self.start_node(release, name) for name in self._nodes]
        await until_healthy(nodes)
        return nodes

    def serve(self, release, *services):
        """The service `hall` is all of them in one, as `up`."""
        return [self._serve(release, each, self._settings(each) | variables(replicas=3)) for each in services]

    def up_alone(self, release, data):
        """With a nats-server of its own."""
        return self._serve(release, "hall", variables(data=data, nats_server=release.nats_server))

    async def stakehall(self, release, user, *arguments, check=True, **settings):
        """Runs a command to its end, as that NATS user."""
        given = self._settings(user) | variables(**settings)
        return await self.python(release, *STAKEHALL[1:], *arguments, check=check, given=given)

    async def audit(self, release, *flags):
        """Its report, which must be clean."""
        return json.loads(
            (await self.stakehall(release, "auditor", "audit", "--json", "--jobs", 1, *flags)).stdout
        )

    async def streams(self):
        async with self.connected() as connection:
            with jetstream(connection) as js:
                return {info.config.name: info for info in await js.streams_info()}

    async def python(self, release, *arguments, check=True, given=None, paths=()):
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *map(str, arguments),
            cwd=self.folder,
            env=release.environment(*paths) | (given or {}),
            stdout=PIPE,
            stderr=PIPE,
        )
        try:
            said, complaint = (each.decode() for each in await process.communicate())
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        assert not (check and process.returncode), said + complaint
        return CompletedProcess(arguments, process.returncode, said, complaint)

    @asynccontextmanager
    async def connected(self):
        """As the user `hall`."""
        connection = Connection(self.nats, "hall", access=Access(self.secrets["NATS_HALL_PASSWORD"]))
        connection.store_timeout_s = 30
        async with connection.running():
            await connection.ready(PATIENCE_S)
            yield connection

    def _settings(self, user):
        shared = {key: value for key, value in self.secrets.items() if key.startswith("STAKEHALL_")}
        password = self.secrets[f"NATS_{user.upper()}_PASSWORD"]
        return shared | {"STAKEHALL_NATS": ",".join(self.nats), "STAKEHALL_NATS_PASSWORD": password}

    def _serve(self, release, service, settings):
        probe_port = free_port()
        own = variables(port=free_port(), metrics_port=probe_port, lease_time="10s")
        command = [*STAKEHALL, *(["up"] if service == "hall" else ["serve", service])]
        environment = release.environment() | settings | own
        return self._start(f"{service}-{len(self.members)}", service, command, environment, probe_port)

    def _start(self, name, role, command, environment, probe_port):
        self.members.append(
            member := Member(name, role, command, environment, self.folder / name, probe_port)
        )
        member.start()
        return member


def url_of(gateway):
    return f"http://{HOST}:{gateway.environment['STAKEHALL_PORT']}"


@asynccontextmanager
async def visiting(gateway):
    hall = Visitors(url_of(gateway))
    try:
        await hall.client(patience_s=PATIENCE_S).request("GET", "/readyz")
        yield hall
    finally:
        await hall.close()


def stop(members):
    """All at once, with SIGTERM."""
    for member in members:
        member.send(signal.SIGTERM)
    for member in members:
        member.wait()


async def probe(member, path):
    """None if it does not answer."""
    assert member.is_running, member.log_file.read_text()[-2000:]
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE_S) as http:
        with suppress(httpx.TransportError):
            return await http.get(f"http://{HOST}:{member.probe_port}{path}")
    return None


async def until_healthy(members):
    """A node has caught up with every stream, and a service is connected."""
    for member in members:

        async def is_healthy(member=member):
            await asyncio.sleep(0.1)
            answer = await probe(member, "/healthz" if member.role == "nats" else "/readyz")
            return answer and answer.is_success

        await eventually(is_healthy, PATIENCE_S)
