"""A full store refuses moves clearly, loses nothing, and takes them again once there is room."""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from stakehall.client import Refusal
from stakehall.local import DataFolder, own_server, server
from stakehall.store import layout
from stakehall.store.streams import ask_jetstream
from stakehall.messages.names import partition_of
from tests.support.desk import FOR_A_MATCH
from tests.support.folders import ROOT
from tests.support.hall import HallProcess, Visitors, refusal_of, services_on, stakehall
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

    async def play_until_full(self):
        with pytest.raises(Refusal) as first:
            for _ in range(40):
                await self.move()
        for refusal in (first.value, await refusal_of(self.move())):
            assert (refusal.code, "store is full" in refusal.detail) == ("unavailable", True), refusal

    async def resign(self):
        for player in self.players:
            player.patience_s = 60
        await self.players[0].move(self.match, "resign")

    async def chips(self):
        return [(await player.wallet()).available for player in self.players]


async def cap(stream, room_bytes):
    """None lifts it."""
    info = await stream.info()
    most = -1 if room_bytes is None else info["state"]["bytes"] + room_bytes
    await ask_jetstream(
        stream.connection, f"STREAM.UPDATE.{stream.name}", info["config"] | {"max_bytes": most}
    )


async def test_a_stream_at_its_limit_holds_up_moves_and_payouts_until_it_is_raised(nats_url, tmp_path):
    async with (
        services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall),
        services.context() as context,
    ):
        game = await Game.start(hall)
        matches, ledger = (
            layout.matches(context.connection, partition_of(game.match)),
            layout.ledger(context.connection),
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
        monkeypatch.setattr(
            server, "CONFIG", usual.replace("store_dir", f"max_file_store: {size}, store_dir")
        )
        async with (
            own_server(DataFolder(tmp_path), nats_program()) as nats,
            services_on(nats.url, tmp_path, FOR_A_MATCH) as (_, hall),
        ):
            yield hall

    async with hall_with("14KB") as hall:
        game = await Game.start(hall)
        await game.play_until_full()
        assert game.acknowledged
    async with hall_with("10MB") as hall:
        game.players = [hall.client(player.token) for player in game.players]
        await game.move(patience_s=60)
        await game.resign()
        assert await game.chips() == [990, 1009]


def fill(disk):
    with suppress(OSError):
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).total))


async def on_a_small_disk(folder):
    with HallProcess(folder) as process:
        hall = Visitors(process.url)
        game = await Game.start(hall)
        await game.move()
        for is_killed in (False, True):
            fill(process.data)
            await game.play_until_full()
            if is_killed:
                process.kill()
            (process.data / "ballast").unlink()
            if is_killed:
                process.start()
            await game.move(patience_s=60)
        await game.resign()
        assert await game.chips() == [990, 1009]
        await hall.close()
        process.kill()
    report = json.loads(stakehall("audit", "--data", process.data, "--json").stdout)
    assert (report["matches"], report["live"], report["held"], report["problems"]) == (1, 0, 0, [])


def test_a_full_disk_loses_nothing_even_if_the_hall_is_killed(tmp_path):
    """The disk is a tmpfs in a mount namespace of the test's own, and goes when that does."""
    (tmp_path / "data").mkdir()
    script = 'mount -t tmpfs -o size=16m tmpfs "$0/data" && exec "$@"'
    mounted = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], check=False).returncode:
        pytest.skip("this machine lets no user mount a filesystem of their own")
    subprocess.run(
        [*mounted, sys.executable, "-m", "tests.hall.test_full_store", tmp_path],
        cwd=ROOT,
        check=True,
    )


if __name__ == "__main__":
    asyncio.run(on_a_small_disk(Path(sys.argv[1])))
