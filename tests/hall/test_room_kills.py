"""The table service and the wallet as processes of their own, killed in the middle of a hand."""

import subprocess
import sys

import pytest

from stakehall.client import Balance
from tests.support.audit import assert_clean_audit
from tests.support.forked import popen
from tests.support.hall import Services, Visitors, environment
from tests.support.served_rooms import NEEDED, ROOM, play_to_hand, room_config, seat_players


@pytest.fixture
def serve(nats_url, tmp_path):
    processes = []

    def start(service, modules):
        command = [sys.executable, "-m", "stakehall_cli", "serve", service, "--nats", nats_url]
        settings = environment(lease_time="3s", modules=modules)
        processes.append(popen(command, env=settings, cwd=tmp_path, stdout=subprocess.DEVNULL))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


async def test_killing_the_table_and_the_wallet_in_mid_hand_loses_nothing(nats_url, tmp_path, serve):
    modules = room_config(tmp_path)
    table, wallet = serve("table", modules), serve("wallet", modules)
    services = Services(nats_url, tmp_path, modules=modules, lease_time="3s")
    hall = Visitors(services.url)
    try:
        await services.start(*(name for name in NEEDED if name not in ("table", "wallet")))
        await services.ready()
        players = await seat_players(hall, 3)
        actor = players[(await play_to_hand(2, players)).to_act[0]]
        raised = await actor.room_move(ROOM, "raise 70", id="before the kill")

        wallet.kill()
        table.kill()
        await services.start("table")
        resumed = await actor.room_move(ROOM, "raise 70", id="before the kill")
        assert (resumed.view, resumed.to_act, resumed.moves) == (raised.view, raised.to_act, raised.moves)
        assert resumed.deadline > raised.deadline

        seen = await play_to_hand(4, players)  # with no wallet
        await services.start("wallet")
        stacks = [each["stack"] + each["bet"] for each in seen.view["hand"]["players"]]
        assert [await each.wallet() for each in players] == [
            Balance(available=0, held=each) for each in stacks
        ]
        await assert_clean_audit(nats_url, modules, held=3000)
    finally:
        await hall.close()
        await services.close()
