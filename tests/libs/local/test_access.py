"""Owning and reaching a data folder's server, with real servers and real processes."""

import asyncio
import json
import os
import signal
import stat
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import nats
import pytest

from stakehall.local import DataFolder, LocalError, access, orphan, own_server, reach_server
from stakehall.local.server import CONFIG

HALL = """
import asyncio, sys
from pathlib import Path
from stakehall.local import DataFolder, own_server

async def main():
    async with own_server(DataFolder(sys.argv[1]), Path(sys.argv[2])) as server:
        print(server.pid, server.url, flush=True)
        await server.exited()

asyncio.run(main())
"""


@asynccontextmanager
async def hall_process(folder, program):
    """A hall in a process of its own: the process, its server's pid, and the URL."""
    hall = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HALL, folder.path, program, stdout=subprocess.PIPE, start_new_session=True
    )
    try:
        pid, url = (await hall.stdout.readline()).decode().split()
        yield hall, int(pid), url
    finally:
        with suppress(ProcessLookupError):
            hall.send_signal(signal.SIGINT)
        await hall.wait()


async def store(url, text):
    async with await nats.connect(url) as client:
        await client.jetstream().add_stream(name="notes", subjects=["note"])
        await client.jetstream().publish("note", text.encode())


async def stored(url):
    async with await nats.connect(url) as client:
        return (await client.jetstream().get_last_msg("notes", "note")).data.decode()


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=False).stdout
    return state.strip()[:1] not in (b"", b"Z")


def command_line(pid):
    return subprocess.check_output(["ps", "-ww", "-o", "args=", "-p", str(pid)], text=True)


def never():
    raise AssertionError("no server should have been started")


@pytest.fixture
async def used(folder, program):
    async with own_server(folder, program) as server:
        await store(server.url, "kept")
    return folder


async def test_the_store_outlasts_a_clean_stop(used, program):
    assert used.has_data
    async with own_server(used, program) as server:
        assert await stored(server.url) == "kept"
    assert not alive(server.pid)
    assert server.log_file.read_text().count("Server Exiting") == 2


async def test_the_server_says_that_it_syncs_every_write(folder, program, monkeypatch):
    monkeypatch.setattr("stakehall.local.server.CONFIG", CONFIG + "http_port: -1\n")
    async with own_server(folder, program), httpx.AsyncClient(trust_env=False, timeout=60) as client:
        (ports,) = folder.path.glob("*.ports")
        report = await client.get(json.loads(ports.read_text())["monitoring"][0] + "/jsz")
    assert report.json()["config"]["sync_always"] is True


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has batch threads")
async def test_the_server_waits_for_a_free_core_and_the_hall_does_not(folder, program):
    own_policy = os.sched_getscheduler(0)
    async with own_server(folder, program) as server:
        assert os.sched_getscheduler(server.pid) == os.SCHED_BATCH
    assert os.sched_getscheduler(0) == own_policy


async def test_the_server_is_private(folder, program):
    async with own_server(folder, program) as server:
        url = urlsplit(server.url)
        assert f"connections on 127.0.0.1:{url.port}" in server.log_file.read_text()
        assert url.password not in command_line(server.pid) + server.log_file.read_text()
        holders = [f for f in folder.path.iterdir() if f.is_file() and url.password in f.read_text()]
        assert {stat.S_IMODE(file.stat().st_mode) for file in holders} == {0o600}
        with pytest.raises(nats.errors.Error, match="Authorization"):
            await nats.connect(f"nats://127.0.0.1:{url.port}", allow_reconnect=False)


async def test_relative_paths_are_meant_from_the_working_folder(tmp_path, program, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "server").symlink_to(program)
    async with own_server(DataFolder("data"), Path("server")) as server:
        await store(server.url, "kept")
    assert list((tmp_path / "data/jetstream").glob("*/streams/notes"))


async def test_a_servers_death_is_noticed(folder, program):
    async with own_server(folder, program) as server:
        os.kill(server.pid, signal.SIGKILL)
        assert await server.exited() == -signal.SIGKILL


async def test_a_failed_start_is_explained_and_frees_the_folder(folder, program, tmp_path):
    broken = tmp_path / "broken"
    broken.write_text("#!/bin/sh\necho no space left >&2\nexit 1\n")
    broken.chmod(0o755)
    for path, cause in ((broken, "while starting .no space left"), (tmp_path / "missing", "cannot run")):
        with pytest.raises(LocalError, match=cause):
            async with own_server(folder, path):
                pass
    async with own_server(folder, program) as server:
        assert alive(server.pid)


async def test_a_second_hall_is_refused_but_a_reader_is_served(used, program):
    async with hall_process(used, program) as (hall, _, url):
        with pytest.raises(LocalError, match=rf"another hall \(pid {hall.pid}\)"):
            async with own_server(used, program):
                pass
        async with reach_server(used, never) as reached:
            assert reached == url
        assert await stored(url) == "kept"


async def test_ctrl_c_reaches_only_the_hall_which_stops_its_server(folder, program):
    async with hall_process(folder, program) as (hall, pid, _):
        assert os.getsid(pid) != os.getsid(hall.pid)
        os.killpg(hall.pid, signal.SIGINT)
        await hall.wait()
        assert not alive(pid)
    assert "Server Exiting" in (folder.path / "nats-server.log").read_text()


@pytest.mark.parametrize("frozen", [False, True])
async def test_a_server_left_by_a_killed_hall_is_stopped_first(folder, program, frozen, monkeypatch):
    async with hall_process(folder, program) as (hall, left_behind, url):
        await store(url, "acknowledged")
        hall.kill()
        await hall.wait()
    assert alive(left_behind)
    if frozen:
        os.kill(left_behind, signal.SIGSTOP)
        monkeypatch.setattr(orphan, "STOP_WAIT_S", 1.5)
    async with own_server(folder, program) as server:
        assert await stored(server.url) == "acknowledged"
        with pytest.raises(ConnectionRefusedError):
            await asyncio.open_connection("127.0.0.1", urlsplit(url).port)


async def test_a_reader_does_not_take_a_killed_halls_address(used, program):
    async with hall_process(used, program) as (hall, _, url):
        hall.kill()
        await hall.wait()
    async with reach_server(used, lambda: program) as reached:
        assert reached != url
        assert await stored(reached) == "kept"


async def test_a_reused_pid_is_left_alone_even_if_it_is_a_nats_server(used, program, tmp_path):
    async with own_server(DataFolder(tmp_path / "other"), program) as bystander:
        (used.path / orphan.PID_FILE).write_text(str(bystander.pid))
        async with own_server(used, program):
            await store(bystander.url, "still here")
        assert await stored(bystander.url) == "still here"


@pytest.mark.parametrize("first_fails", [False, True])
async def test_a_reader_keeps_its_server_when_the_one_that_started_it_is_done(used, program, first_fails):
    started, joined, leaving = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def first():
        with suppress(KeyError):
            async with reach_server(used, lambda: program):
                started.set()
                await joined.wait()
                leaving.set()
                if first_fails:
                    raise KeyError

    async def second():
        await started.wait()
        async with reach_server(used, never) as url:
            joined.set()
            await leaving.wait()
            return await stored(url)

    assert await asyncio.gather(first(), second()) == [None, "kept"]


async def test_readers_that_start_together_all_read(used, program):
    async def read():
        async with reach_server(used, lambda: program) as url:
            return await stored(url)

    assert await asyncio.gather(*(read() for _ in range(5))) == ["kept"] * 5


async def test_a_hall_waits_for_a_reader_but_not_for_ever(used, program, monkeypatch):
    async def up():
        async with own_server(used, program) as server:
            return await stored(server.url)

    async with reach_server(used, lambda: program) as url:
        with monkeypatch.context() as patch:
            patch.setattr(access, "READER_WAIT_S", 0)
            with pytest.raises(LocalError, match=rf"\(pid {os.getpid()}\) is reading"):
                await up()
        waiting = asyncio.create_task(up())
        assert await stored(url) == "kept"
        assert not waiting.done()
    assert await waiting == "kept"


async def test_a_folder_without_a_hall_is_not_read_or_created(folder):
    with pytest.raises(LocalError, match="holds no hall data"):
        async with reach_server(folder, never):
            pass
    assert not folder.path.exists()
