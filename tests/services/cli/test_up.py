"""Starting and stopping."""

import os
import signal
import socket
from pathlib import Path

import pytest

from tests.support.hall import HallProcess, Visitors, stakehall


def server_pid(process):
    return int((process.data / "nats-server.pid").read_text())


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    if Path("/proc").is_dir():
        return status.exists() and ") Z " not in status.read_text()
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_with_its_server(number, tmp_path):
    process = HallProcess(tmp_path).start()
    pid = server_pid(process)

    assert process.stop(number) == 0
    assert not is_running(pid)
    assert process.log_file.read_text() == ""


async def test_a_first_run_says_where_things_are_and_leaves_a_token_that_works(tmp_path):
    with HallProcess(tmp_path, admin_token="") as process:
        banner = [process.process.stdout.readline().decode().split(maxsplit=1)[1].strip() for _ in range(3)]
        hall = Visitors(process.url)
        admin = hall.client((process.data / "admin-token").read_text().strip())
        made = await admin.request("POST", "/v1/admin/accounts", {"username": "first"})
        await hall.close()

    assert made["username"] == "first"
    assert banner[:2] == [str(process.data), str(process.data / "stakehall.yml")]
    assert "fee_percent: 5" in (process.data / "stakehall.yml").read_text()


def test_a_busy_port_is_explained_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = stakehall("up", "--port", port, cwd=tmp_path)

    assert (run.returncode, run.stderr) == (
        1,
        f"port {port} is in use; stop what has it, or name another with --port\n",
    )


def test_a_second_hall_on_the_same_data_is_explained_in_one_line(shared_hall, tmp_path):
    run = stakehall("up", "--data", shared_hall.data, "--port", 0, cwd=tmp_path)

    assert run.returncode == 1
    assert run.stderr.startswith(f"another hall (pid {shared_hall.process.pid}) is running on")
    assert run.stderr.count("\n") == 1


async def test_a_server_left_behind_by_a_killed_hall_is_replaced(tmp_path):
    with HallProcess(tmp_path) as process:
        hall = Visitors(process.url)
        player = await hall.player()
        orphan = server_pid(process)
        process.stop(signal.SIGKILL)

        process.start()

        assert not is_running(orphan)
        assert (await player.wallet()).available == 1000
        await hall.close()


def test_the_hall_stops_and_says_so_if_its_server_dies(tmp_path):
    with HallProcess(tmp_path) as process:
        os.kill(server_pid(process), signal.SIGKILL)
        assert process.process.wait() == 1
    assert process.log_file.read_text().splitlines()[-1].startswith("nats-server stopped with status -9")
