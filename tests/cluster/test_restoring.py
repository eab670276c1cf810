"""A hall moves from `stakehall up` to three nodes, by the command that `make cluster` runs."""

import asyncio
import json
import subprocess
import sys

from deploy.local.member import free_port
from stakehall_cli.hosting import SERVICES
from tests.support.folders import ROOT
from tests.support.hall import HallProcess, Visitors, environment, play_out, stakehall, start_match

NAMES, PASSWORD = ("ann", "bob"), "a long password"


async def test_a_match_begun_under_up_ends_on_a_restored_cluster(tmp_path):
    file, folder, port = tmp_path / "hall.backup", tmp_path / "cluster", free_port()
    with HallProcess(tmp_path / "old") as old:
        hall = Visitors(old.url)
        before = [hall.client() for _ in NAMES]
        for player, name in zip(before, NAMES, strict=True):
            await player.sign_up(name, PASSWORD)
        match = await start_match(before, stake=100)
        await hall.close()
        assert stakehall("backup", "--data", old.data, "--out", file).returncode == 0

    flags = [f"--data={folder}", f"--port={port}", f"--restore={file}"]
    flags += [f"--scale={service}=1" for service in SERVICES]
    cluster = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "deploy.local", *flags, cwd=ROOT, env=environment(), stdout=subprocess.PIPE
    )
    hall = Visitors(f"http://127.0.0.1:{port}")
    try:
        assert b"Restored from" in await cluster.stdout.readline()
        await cluster.stdout.readuntil(b"Ctrl-C stops it.")
        players = [hall.client() for _ in NAMES]
        for player, name in zip(players, NAMES, strict=True):  # a restore ends every login
            await player.log_in(name, PASSWORD)
        assert {snapshot.state for snapshot in await play_out(match, players)} == {"ended"}
        exported = (line.split()[1].split("=") for line in (folder / "auditor.env").read_text().splitlines())
        auditor = {name.removeprefix("STAKEHALL_").lower(): value for name, value in exported}
        audit = json.loads((await asyncio.to_thread(stakehall, "audit", "--json", **auditor)).stdout)
        assert (audit["matches"], audit["problems"]) == (1, [])
    finally:
        await hall.close()
        cluster.terminate()
        await cluster.wait()
