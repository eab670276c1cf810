"""A backup of a busy hall, through the command line."""

import asyncio
import json
import shutil
import stat
import subprocess
import sys

from stakehall.client import Refusal
from tests.support.audit import assert_clean_audit
from tests.support.hall import HallProcess, Visitors, eventually, play_out, refusal_of, stakehall, start_match
from tests.support.served_rooms import ROOM, hand_number, play_to_hand, room_config, seat_players

PASSWORD = "correct horse battery"


async def run(*arguments):
    return await asyncio.to_thread(stakehall, *arguments)


async def keep_playing(hall, started):
    players = await hall.players(2)
    while True:
        match = await start_match(players, stake=1)
        started[match] = players
        await play_out(match, players)


async def again(hall, players):
    """The same players at the restored hall, where their logins have ended."""
    assert (await refusal_of(hall.client(players[0].token).wallet())).code == "unauthorized"
    clients = []
    for player in players:
        credentials = await hall.admin.request("POST", f"/v1/admin/accounts/{player.username}/password")
        login = await hall.client().request("POST", "/v1/tokens", credentials)
        clients.append(hall.client(login["token"]))
        clients[-1].username = player.username
    return clients


async def test_a_backup_taken_under_load_restores_audits_clean_and_plays_on(tmp_path):
    file, started = tmp_path / "hall.backup", {}
    modules = room_config(tmp_path, turn_time="60s")
    with HallProcess(tmp_path / "old", modules=modules) as old:
        hall = Visitors(old.url)
        await hall.client().request("POST", "/v1/accounts", {"username": "ann", "password": PASSWORD})
        pair, sitters = await hall.players(2), await seat_players(hall, 3)
        await play_to_hand(2, sitters)
        paused, dealt = await start_match(pair), await start_match(cards := await hall.players(2), "uno", 100)
        load = [asyncio.create_task(keep_playing(hall, started)) for _ in range(3)]
        load.append(asyncio.create_task(play_to_hand(10**6, sitters)))
        await eventually(lambda: len(started) > 3)
        taken = await run("backup", "--data", old.data, "--out", file, "--json")
        count = len(started)
        await eventually(lambda: len(started) > count + 3)
        assert all(task.cancel() for task in load)
        await asyncio.wait(load)
        await hall.close()
    assert taken.returncode == 0, taken.stderr
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    streams = json.loads(taken.stdout)["messages"]
    assert all(streams[name] for name in ("JOURNAL_LEDGER", "JOURNAL_LOBBY", "REGISTRY_ACCOUNTS"))
    assert "KV_HOLDERS" not in streams

    new = HallProcess(tmp_path / "new", modules=modules)
    restored = await run("restore", file, "--data", new.data)
    assert restored.returncode == 0, restored.stderr
    assert (await assert_clean_audit(new.data, modules, rooms=1)).live >= 1
    # History's own file, which has seen matches that the backup has not.
    assert [shutil.copy(each, new.data) for each in old.data.glob("history*") if each.is_file()]

    with new:
        hall = Visitors(new.url)
        login = await hall.client().request("POST", "/v1/tokens", {"username": "ann", "password": PASSWORD})
        assert (await hall.client(login["token"]).wallet()).available == 1000
        lost = []
        for match, players in {paused: pair, **started}.items():
            try:
                found = await hall.spectator.request("GET", f"/v1/matches/{match}")
            except Refusal as refusal:
                assert refusal.code == "not_found"
                lost.append(match)
                continue
            if found["state"] != "ended":
                assert {last.state for last in await play_out(match, await again(hall, players))} == {"ended"}
        assert lost and paused not in lost
        assert (await hall.spectator.match(dealt)).result.reason == "restored"
        assert [(await each.wallet()).available for each in await again(hall, cards)] == [1000, 1000]
        await play_to_hand(hand_number(await hall.spectator.room(ROOM)) + 2, await again(hall, sitters))
        assert [each.match for each in (await hall.spectator.past_matches(pair[0].username)).matches] == [
            paused
        ]
        await assert_clean_audit(new.data, modules)
        await hall.close()


def test_a_backup_can_be_piped(shared_hall, tmp_path):
    command = [sys.executable, "-m", "stakehall_cli", "backup", "--data", shared_hall.data]
    piped = subprocess.run([*command, "--out", "/dev/stdout"], capture_output=True, check=True)
    assert b"Saved to" in piped.stderr
    (file := tmp_path / "hall.backup").write_bytes(piped.stdout)
    restored = stakehall("restore", file, "--data", tmp_path / "data")
    assert restored.returncode == 0, restored.stderr


def test_a_file_is_not_replaced_unasked_and_a_bad_one_touches_no_folder(tmp_path):
    file = tmp_path / "hall.backup"
    file.write_text("something else")
    refused = stakehall("backup", "--data", tmp_path / "data", "--out", file)
    assert (refused.returncode, file.read_text()) == (1, "something else")
    assert "--force" in refused.stderr
    refused = stakehall("restore", file, "--data", tmp_path / "data")
    assert refused.returncode == 1
    assert "not a backup" in refused.stderr
    assert list(tmp_path.iterdir()) == [file]
