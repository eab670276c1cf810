"""Real halls for tests: `stakehall up` as a process, or chosen services on the test's own event loop."""

import asyncio
import importlib
import itertools
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import httpx

from stakehall.client import Client, Refusal
from stakehall.engine import Catalog
from stakehall.service.health import keep_pulse
from stakehall.settings import load_settings
from stakehall.store.registry import read_names
from stakehall.texts import Library
from stakehall_cli import hosting
from tests.support.forked import popen, run_forked

ADMIN_TOKEN = "admin-token-for-tests"
SIGNING_KEY = "a-signing-key-that-is-only-for-tests"
PATIENCE_S = 60

# A long lease, so that a busy machine is not taken for an outage.
SETTINGS = {"admin_token": ADMIN_TOKEN, "rate_limits": "false", "lease_time": "20s", "bot_pace": "1ms"}

_numbers = itertools.count(1)


def variables(**settings):
    """Settings as STAKEHALL_* variables; `limits_open_tables=3` for a nested one."""
    return {f"STAKEHALL_{key.upper()}": str(value) for key, value in (SETTINGS | settings).items()}


def environment(**settings):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("STAKEHALL_")}
    program = {key: value for key, value in os.environ.items() if key == "STAKEHALL_NATS_SERVER"}
    return inherited | program | variables(**settings)


def stakehall(*arguments, cwd=None, input=None, **settings):
    """Runs a command to its end."""
    command = [sys.executable, "-m", "stakehall_cli", *map(str, arguments)]
    return run_forked(command, input=input, cwd=cwd, env=environment(**settings))


async def eventually(probe, timeout_s=PATIENCE_S):
    """Calls `probe`, sync or async, until it gives something true, and returns that."""
    deadline = time.monotonic() + timeout_s
    while True:
        found = probe()
        if found := await found if asyncio.iscoroutine(found) else found:
            return found
        assert time.monotonic() < deadline, f"it never came true: {probe}"
        await asyncio.sleep(0.02)


async def player_ids(connection):
    """What the logs and the services call each player, by name."""
    return {name: player for player, name in (await read_names(connection)).items()}


class Visitors:
    """Clients of one hall, closed together."""

    def __init__(self, url, *, pledges=False):
        """Without `pledges` a match is dealt as it opens, so no test waits for a shuffle that it ignores."""
        self.url = url
        self.pledges = pledges
        self._clients = []
        self.admin = self.client(ADMIN_TOKEN)
        self.spectator = self.client()

    def client(self, token=None, **options):
        self._clients.append(Client(self.url, token, **{"pledges": self.pledges, **options}))
        return self._clients[-1]

    async def player(self, name=None, **more):
        """A new account, with its starting chips."""
        name = name or f"p{os.getpid() % 1000}x{next(_numbers)}"
        made = await self.admin.request("POST", "/v1/admin/accounts", {"username": name, **more})
        player = self.client(made["token"])
        player.username = made["username"]
        return player

    async def players(self, count):
        return await asyncio.gather(*(self.player() for _ in range(count)))

    async def match(self, game="four_in_a_row", stake=10, seats=2, **table):
        """A started match between new players: its id, and the players by seat."""
        players = await self.players(seats)
        return await start_match(players, game, stake, **table), players

    async def match_and_mover(self, stake=10):
        """A match of Four in a Row, and whichever player was drawn to start it."""
        match, players = await self.match(stake=stake)
        return match, players[(await self.spectator.match(match)).to_act[0]]

    @asynccontextmanager
    async def set_to(self, **settings):
        """The admin edits these settings, and takes the edits back after the block."""
        await self.admin.request("PATCH", "/v1/admin/settings/hall", {"set": settings})
        try:
            yield
        finally:
            await self.admin.request("PATCH", "/v1/admin/settings/hall", {"reset": [*settings]})

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))


async def start_match(players, game="four_in_a_row", stake=10, **options):
    table = await players[0].open_table(game, stake, seats=len(players), **options)
    for player in players[1:]:
        table = await player.join(table.id)
    if table.match and table.pledges:
        await dealt(players[0], table.match)
    return table.match


async def dealt(player, match):
    """The match's snapshot, once its shuffle is over."""
    while not ((snapshot := await player.match(match)).view or snapshot.result):
        pass
    return snapshot


async def match_with(host, bot, game="four_in_a_row", **terms):
    """Invites a bot account, and gives the match once its program has accepted."""
    table = await host.open_table(game, invite=[bot], **terms)

    async def started():
        return (await host.table(table.id)).match

    return await eventually(started)


async def play_out(match, players, choose=lambda snapshot: snapshot.legal[0]):
    """Each player moves whenever asked, over a socket. Gives their last snapshots."""

    async def play(player):
        async with player.live() as live:
            async for snapshot in live.watch(match):
                if snapshot.legal:
                    try:
                        await live.move(match, choose(snapshot), turn=snapshot.turn)
                    except Refusal as refusal:
                        assert refusal.code in ("stale_turn", "not_your_turn", "match_over"), refusal
            return snapshot

    return await asyncio.gather(*map(play, players))


async def refusal_of(call):
    """The Refusal that a call must raise."""
    try:
        answer = await call
    except Refusal as refusal:
        return refusal
    raise AssertionError(f"it was not refused: {answer}")


class HallProcess:
    """`stakehall up` on a folder of its own. It keeps its port over a restart."""

    def __init__(self, folder, *arguments, **settings):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.log_file = self.folder / "hall.log"
        self.port = 0
        self.process = None
        self._arguments = [*map(str, arguments)]
        self._settings = settings

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "stakehall_cli", "up", "--data", self.data, "--port", str(self.port)]
        with self.log_file.open("a") as log:
            self.process = popen(
                [*command, *self._arguments],
                cwd=self.folder,
                env=environment(**self._settings),
                stdout=subprocess.PIPE,
                stderr=log,
            )
        opened = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline().decode())
        assert opened, self.log_file.read_text()
        self.port = int(opened[1])
        deadline = time.monotonic() + PATIENCE_S
        while not httpx.get(
            f"{self.url}/readyz", trust_env=False, verify=False, timeout=PATIENCE_S
        ).is_success:
            assert time.monotonic() < deadline, self.log_file.read_text()
            time.sleep(0.02)
        return self

    def stop(self, number=signal.SIGINT):
        """Gives the exit status."""
        self.process.send_signal(number)
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def kill(self):
        """The hall and its nats-server at once, as a power cut would."""
        pid_file = self.data / "nats-server.pid"
        if pid_file.exists():
            os.kill(int(pid_file.read_text()), signal.SIGKILL)
        self.stop(signal.SIGKILL)


class HallOnCall:
    """A hall that starts when it is asked for. Close it while it is not needed: an idle one takes CPU."""

    def __init__(self, folders):
        self._folders = folders
        self._process = None

    def running(self):
        self._process = self._process or HallProcess(self._folders.mktemp("hall")).start()
        return self._process

    def close(self):
        if process := self._process:
            self._process = None
            process.stop()


class Services:
    """Services started and stopped one by one on this event loop, each with its own connection."""

    def __init__(self, nats_url, data, **settings):
        self.settings = load_settings(
            {"nats": nats_url, "data": data}, variables(**{"signing_key": SIGNING_KEY, **settings})
        )
        self.catalog = Catalog(self.settings.modules)
        self.library = Library(self.settings.lang, self.settings.modules)
        self.listener = hosting.listen("127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.contexts = {}
        self._tasks = {}

    @asynccontextmanager
    async def context(self, name="test"):
        link = hosting.connect(self.settings, name)
        async with hosting.hall_context(self.settings, self.catalog, self.library, link) as context:
            await context.edits.loaded.wait()
            yield context

    async def start(self, *names):
        """A second replica is named like `table:2`."""
        for name in names:
            self._tasks[name] = asyncio.create_task(self._run(name))
        await eventually(lambda: self._check() and all(name in self.contexts for name in names))

    async def stop(self, *names):
        tasks = [self._tasks.pop(name) for name in names]
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task

    async def player_id(self, name):
        return (await player_ids(next(iter(self.contexts.values())).connection))[name]

    async def ready(self):
        async with Client(self.url) as client:
            await client.request("GET", "/readyz")

    async def close(self):
        await self.stop(*self._tasks)
        self.listener.close()

    def _check(self):
        return all(not task.done() or task.result() for task in self._tasks.values())

    async def _run(self, name):
        service = name.partition(":")[0]
        run = importlib.import_module(f"stakehall_{service}.service").run
        async with self.context(service) as context:
            self.contexts[name] = context
            pulse = asyncio.create_task(keep_pulse(context))
            try:
                await (run(context, self.listener.dup()) if service == "gateway" else run(context))
            finally:
                pulse.cancel()
                del self.contexts[name]


@asynccontextmanager
async def services_on(nats_url, data, names=hosting.SERVICES, **settings):
    """Gives the Services, ready for a match, and Visitors to their gateway."""
    async with AsyncExitStack() as stack:
        services = Services(nats_url, data, **settings)
        stack.push_async_callback(services.close)
        await services.start(*names)
        await services.ready()
        visitors = Visitors(services.url)
        stack.push_async_callback(visitors.close)
        yield services, visitors
