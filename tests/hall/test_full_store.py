"""A full store refuses moves clearly, loses nothing, and takes them again once there is room."""

import asyncio
import json
import shutil
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import httpx
import pytest

from deploy.local.member import HOST, Member, free_port
from stakehall.client import Refusal
from stakehall.local import DataFolder, own_server, server
from stakehall.messages.names import partition_of
from stakehall.messages.records.pages import LEDGER, table_journal
from stakehall.store.journal import Journal
from stakehall.store.streams import Stream, jetstream
from stakehall.transport.connection import Connection
from tests.support.desk import FOR_A_MATCH
from tests.support.folders import ROOT
from tests.support.forked import allow_forking
from tests.support.hall import HallProcess, Visitors, eventually, refusal_of, services_on, stakehall
from tests.support.nats import nats_program


class Game:
    """Gomoku on a board's odd rows and columns, where nobody wins."""

    def __init__(self, match, players, first):
        self.match, self.players, self._first = match, players, first
        self.acknowledged = 0

    @classmethod
    async def start(cls, hall):
        match, players = await hall.match("gomoku")
        return cls(match, players, (await hall.spectator.match(match)).to_act[0])

    async def move(self, patience_s=0):
        """The next one, under the same id until it is acknowledged."""
        n, player = self.acknowledged, self.players[(self._first + self.acknowledged) % 2]
        player.patience_s = patience_s
        snapshot = await player.move(self.match, f"{'acegikm'[n % 7]}{1 + n // 7 * 2}", id=str(n))
        self.acknowledged += 1
        assert snapshot.moves == self.acknowledged

    async def play_until_full(self, cause="store is full"):
        with pytest.raises(Refusal) as first:
            for _ in range(40):
                await self.move()
        for refusal in (first.value, await refusal_of(self.move())):
            assert (refusal.code, cause in refusal.detail) == ("unavailable", True), refusal

    async def resign(self):
        for player in self.players:
            player.patience_s = 60
        await self.players[0].move(self.match, "resign")

    async def chips(self):
        return [(await player.wallet()).available for player in self.players]


async def cap(stream, room_bytes):
    """None lifts it."""
    info = await stream.info()
    most = -1 if room_bytes is None else info.state.bytes + room_bytes
    with jetstream(stream.connection) as js:
        await js.update_stream(stream.config.evolve(max_bytes=most))


async def test_a_stream_at_its_limit_holds_up_moves_and_payouts_until_it_is_raised(nats_url, tmp_path):
    async with (
        services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall),
        services.context() as context,
    ):
        game = await Game.start(hall)
        matches, ledger = (
            Journal(context.connection, table_journal(partition_of(game.match))).stream,
            Journal(context.connection, LEDGER).stream,
        )
        await cap(matches, 1500)
        await game.play_until_full()
        assert game.acknowledged

        await cap(matches, None)
        await game.move(patience_s=60)
        await cap(ledger, 1)
        end = await ledger.end()
        await game.resign()
        game.players[1].patience_s = 0
        assert (await refusal_of(game.players[1].wallet())).code == "unavailable"
        assert await ledger.end() == end

        await cap(ledger, None)
        game.players[1].patience_s = 60
        assert await game.chips() == [990, 1009]


async def test_a_server_at_its_max_file_store_goes_on_once_that_is_raised(tmp_path, monkeypatch):
    usual = server.CONFIG

    @asynccontextmanager
    async def hall_with(size):
        monkeypatch.setattr(server, "CONFIG", usual.replace("1000TB", size))
        async with (
            own_server(DataFolder(tmp_path), nats_program()) as nats,
            services_on(nats.url, tmp_path, FOR_A_MATCH) as (services, hall),
        ):
            yield services.contexts["gateway"].connection, hall

    async with hall_with("10MB") as (connection, hall):
        game = await Game.start(hall)
        with jetstream(connection) as js:
            stored = (await js.account_info()).storage
    async with hall_with(str(stored + 6000)) as (_, hall):
        game.players = [hall.client(player.token) for player in game.players]
        await game.play_until_full()
        assert game.acknowledged
    async with hall_with("10MB") as (_, hall):
        game.players = [hall.client(player.token) for player in game.players]
        await game.move(patience_s=60)
        await game.resign()
        assert await game.chips() == [990, 1009]


def fill(disk):
    with suppress(OSError):
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).total))


def readiness(url):
    answer = httpx.get(f"{url}/readyz", trust_env=False, timeout=60)
    return answer.status_code, answer.json().get("detail", "")


def assert_audit_is_clean(*source):
    report = json.loads(stakehall("audit", *source, "--json").stdout)
    assert (report["matches"], report["live"], report["held"], report["problems"]) == (1, 0, 0, [])


async def under_up(disk):
    """The hall's own log is on the disk too."""
    with HallProcess(disk) as process:
        hall = Visitors(process.url)
        game = await Game.start(hall)
        await game.move()
        for is_killed in (False, True):
            fill(disk)
            status, cause = readiness(process.url)
            assert (status, cause[:16]) == (503, "The disk is full")
            await game.play_until_full("The disk is full")
            if is_killed:
                process.kill()
                for data in (process.data, disk / "new"):
                    refused = stakehall("up", "--data", data, "--port", 0)
                    assert (refused.returncode, "The disk is full" in refused.stderr) == (1, True), refused
            else:
                assert "The disk is full" in stakehall("status", "--data", process.data).stdout
            (disk / "ballast").unlink()
            if is_killed:
                process.start()
            await game.move(patience_s=60)
            await eventually(lambda: readiness(process.url)[0] == 200)

        await game.resign()
        assert await game.chips() == [990, 1009]
        await hall.close()
        process.kill()
    assert_audit_is_clean("--data", process.data)


async def on_an_outside_server(disk):
    port, folder = free_port(), disk.parent
    (folder / "nats.conf").write_text(
        f'server_name: north, listen: "{HOST}:{port}", '
        f'jetstream {{ store_dir: "{disk}", sync_interval: always }}'
    )
    node = Member("north", "nats", [nats_program(), "--config", folder / "nats.conf"], {}, folder / "north")
    url = f"nats://{HOST}:{port}"
    node.start()
    try:
        with HallProcess(folder / "hall", "--nats", url) as process:
            hall = Visitors(process.url)
            game = await Game.start(hall)
            fill(disk)
            await game.play_until_full("The disk is full")
            assert readiness(process.url)[0] == 503
            (disk / "ballast").unlink()
            status = stakehall("status", "--nats", url)
            assert (status.returncode, "restart the NATS node north" in status.stdout) == (1, True), status

            node.send(signal.SIGTERM)
            node.wait()
            node.start()
            await game.move(patience_s=60)
            await eventually(lambda: readiness(process.url)[0] == 200)
            await game.resign()
            assert await game.chips() == [990, 1009]
            await hall.close()
        assert_audit_is_clean("--nats", url)
    finally:
        node.send(signal.SIGKILL)


async def with_a_large_store(disk):
    """More is stored than three quarters of the room that is left."""
    for megabytes in (8, 1):
        async with own_server(DataFolder(disk), nats_program()) as running:
            connection = Connection([running.url], "test")
            async with connection.running():
                await (stream := Stream(connection, "BALLAST", "ballast")).ensure()
                for _ in range(2 * megabytes):
                    await stream.append("ballast", bytes(2**19))
                assert (await stream.info()).state.bytes > 0.44 * shutil.disk_usage(disk).total


@pytest.mark.parametrize(
    "case", [under_up, pytest.param(on_an_outside_server, marks=pytest.mark.long), with_a_large_store]
)
def test_a_small_disk_loses_nothing_and_is_written_to_whenever_it_has_room(tmp_path, case):
    """The disk is a tmpfs in a mount namespace of the test's own, and goes when that does."""
    (disk := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"'
    mounted = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, disk]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], check=False).returncode:
        pytest.skip("this machine lets no user mount a filesystem of their own")
    command = [sys.executable, "-m", "tests.hall.test_full_store", case.__name__, disk]
    subprocess.run([*mounted, *command], cwd=ROOT, check=True)


if __name__ == "__main__":
    allow_forking()
    asyncio.run(globals()[sys.argv[1]](Path(sys.argv[2])))
