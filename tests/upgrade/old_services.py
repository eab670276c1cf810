"""Release 1.0.0 can do no harm to a store that has been migrated. `make test-upgrade` runs it."""

import asyncio
import json

import httpx
import pytest

from stakehall.client import Client
from stakehall.format1 import layout
from stakehall.format1.gate import GATE
from stakehall.transport.waiting import alongside
from stakehall_cli.hosting import SERVICES
from tests.support.audit import assert_clean_audit
from tests.support.hall import ADMIN_TOKEN, HallProcess, Visitors, eventually
from tests.support.migrated_hall import (
    play_on,
)
from tests.support.old_hall import PASSWORD
from tests.upgrade.deployment import PATIENCE_S, probe, stop, until_healthy, url_of, visiting
from tests.upgrade.regulars import Regulars, start_old_match
from tests.upgrade.releases import new_release, old_release

pytestmark = pytest.mark.timeout(900)


async def assert_every_write_is_refused(gateway, token, match, table):
    writes = [
        (None, "POST", "accounts", {"username": "late", "password": PASSWORD}),
        (None, "POST", "tokens", {"username": "ann", "password": PASSWORD}),
        (token, "DELETE", "tokens/current", None),
        (token, "PATCH", "profile", {"country": "AR"}),
        (token, "POST", "tables", {"game": "chess", "stake": 5}),
        (token, "POST", f"tables/{table}/bots", {}),
        (token, "POST", "tickets", {"game": "chess", "stake": 5}),
        (token, "POST", f"matches/{match}/moves", {"id": "late", "move": "resign"}),
        (token, "POST", f"matches/{match}/chat", {"text": "late"}),
        (token, "POST", "rooms/MonteCarlo/moves", {"id": "late", "move": "sit"}),
        (ADMIN_TOKEN, "POST", "admin/bans", {"address": "203.0.113.9", "minutes": 5}),
        (ADMIN_TOKEN, "PATCH", "admin/settings/hall", {"set": {"fee_percent": "1"}}),
        (ADMIN_TOKEN, "POST", "admin/accounts/ann/adjustments", {"chips": 5, "id": "a", "reason": "late"}),
        (ADMIN_TOKEN, "POST", f"admin/matches/{match}/call-off", {"reason": "late"}),
    ]
    async with httpx.AsyncClient(base_url=url_of(gateway), trust_env=False, timeout=PATIENCE_S) as http:

        async def send(bearer, method, path, body):
            headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
            answer = await http.request(method, f"/v1/{path}", json=body, headers=headers)
            assert answer.status_code == 503, (gateway.name, path, answer.text)

        await asyncio.gather(*(send(*write) for write in writes))


async def until_no_lease_is_held(cluster):
    """Each old service that may speak says so each second."""
    held = {}

    def hear(message):
        for alive in map(json.loads, message.data.splitlines()):
            held[alive["service"], alive["replica"]] = alive["held"]

    async with cluster.connected() as connection:
        connection.listen("hall.notice.Alive", hear)
        await eventually(lambda: len(held) >= len(SERVICES) - 1 and not any(held.values()))


async def subjects_heard(nodes):
    """By every client of the nodes."""
    clients = [each for node in nodes for each in (await probe(node, "/connz?subs=1")).json()["connections"]]
    return {subject for client in clients for subject in client.get("subscriptions_list", ())}


async def test_old_services_that_are_left_running_do_no_harm(cluster):
    """`up` runs each service as the user `hall`, who may do anything, as on a NATS with no users."""
    old, new = old_release(), new_release()
    await cluster.make_secrets(old)
    nodes, left = await cluster.start_nodes(old), cluster.serve(old, *SERVICES, "hall")
    regulars = Regulars()
    async with visiting(left[-1]) as hall:
        await (ann := hall.client()).sign_up("ann", PASSWORD)
        await regulars.arrive(hall)
        bob, table = (
            await hall.player("bob"),
            await ann.request("POST", "/v1/tables", {"game": "reversi", "stake": 0}),
        )
        match = await start_old_match([ann, bob], "gomoku")
        await until_healthy(left)
        await cluster.stakehall(old, "auditor", "backup", "--out", "before.backup")
        async with alongside(regulars.keep_on(hall)):
            await eventually(lambda: regulars.moves)
            await asyncio.to_thread(stop, nodes)
            await cluster.make_secrets(new)
            nodes, matches = await cluster.start_nodes(new), len(regulars.moves)
            await eventually(lambda: len(regulars.moves) > matches + 1, PATIENCE_S)
            await cluster.stakehall(new, "hall", "migrate")
            acknowledged, migrated = regulars.count, await cluster.streams()

            restarted = cluster.serve(old, *SERVICES, "hall")
            await until_healthy(restarted)
            gateways = [each for each in left + restarted if each.role in ("gateway", "hall")]
            await asyncio.gather(
                *(assert_every_write_is_refused(each, ann.token, match, table["id"]) for each in gateways),
                assert_old_commands_fail(cluster, old),
                until_no_lease_is_held(cluster),
            )
        assert regulars.count == acknowledged

    def contents(streams):
        return {name: (info.config, info.state.last_seq) for name, info in streams.items()}

    assert contents(await cluster.streams()) == contents(migrated)
    assert [name for name in migrated if layout.subjects_of(name)] == [GATE]
    assert {subject.split(".")[0] for subject in await subjects_heard(nodes)} == {"hall", "_INBOX"}

    async with visiting(*cluster.serve(new, "hall")) as hall:
        await regulars.assert_nothing_is_lost(hall)
        players = {"ann": hall.client(ann.token), "bob": hall.client(bob.token)}
        assert (await play_on(match, hall, players, 4, min)).moves == 4
    assert not (await cluster.audit(new))["repairs"]
    assert all(each.is_running for each in left + restarted)


async def assert_old_commands_fail(cluster, old):
    with_every_right = cluster.nats[0].replace("//", f"//hall:{cluster.secrets['NATS_HALL_PASSWORD']}@")
    backup = (cluster.folder / "before.backup").read_bytes()
    for command in (["restore", "before.backup"], ["backup", "--force", "--out", "before.backup"], ["audit"]):
        done = await cluster.stakehall(
            old, "hall", *command, check=False, nats=with_every_right, nats_password=""
        )
        assert done.returncode == 1, done.stdout + done.stderr
    assert (cluster.folder / "before.backup").read_bytes() == backup


async def test_the_old_up_and_its_nats_server_leave_a_new_data_folder_whole(cluster):
    old, process = old_release(), HallProcess(cluster.folder)
    with process:
        hall = Visitors(process.url)
        match, ann = await hall.match_and_mover()
        await ann.move(match, "a")
        await hall.close()
    (process.data / "stakehall.yml").write_text("")  # release 1.0.0 would stop at today's keys

    await until_healthy([up := cluster.up_alone(old, process.data)])
    await assert_every_write_is_refused(up, ann.token, match, "standing-club")
    stop([up])

    assert "2.10." in (process.data / "nats-server.log").read_text()
    with process:
        async with Client(process.url) as spectator:
            assert (await spectator.match(match)).moves == 1
    await assert_clean_audit(process.data, matches=1)
