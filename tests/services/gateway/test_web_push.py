"""Notices, from a real hall to a stand-in push service on loopback."""

import asyncio
import json
import subprocess
import sys

import pytest

from stakehall.messages.records.registry import ACCOUNTS
from stakehall.messages.records.web_push import PushMark, PushSubscription, VapidKey
from stakehall.store.layout import gateway_bucket
from stakehall.store.registry import read_entries
from stakehall_gateway.web_push.subscriptions import MAX_SUBSCRIPTIONS
from tests.services.gateway.test_sockets import socket
from tests.support.hall import (
    HallProcess,
    Visitors,
    eventually,
    refusal_of,
    services_on,
    stakehall,
    start_match,
)
from tests.support.lobby import CORE
from tests.support.push_service import push_service

DAY_LONG = {"turn_time": "1d", "first": "host"}


@pytest.fixture
async def service():
    async with push_service() as running:
        yield running


@pytest.fixture
async def pushing_hall(hall, service):
    async with hall.set_to(push_services=service.origin):
        yield hall


async def invite(host, guest, game="chess"):
    return await host.open_table(game, 0, invite=[guest.username])


async def settle(hall, service):
    """Returns once a notice has come that was caused after all the others."""
    host, guest = await hall.players(2)
    device = await service.device().subscribe(guest)
    await invite(host, guest)
    await device.notice()
    await guest.unsubscribe_from_push()


async def stored(services, kind):
    entries = await read_entries(services.contexts["table"].connection, ACCOUNTS)
    return [entry for entry in entries.values() if isinstance(entry, kind)]


async def test_a_push_is_signed_encrypted_and_in_the_players_language(pushing_hall, service):
    ann, bob = await pushing_hall.players(2)
    await ann.request("PATCH", "/v1/profile", {"language": "es"})
    device = await service.device().subscribe(ann)
    table = await bob.open_table("chess", 0, invite=[ann.username], options=DAY_LONG)
    assert await device.notice() == {
        "occasion": "invitation",
        "title": "Ajedrez",
        "body": f"{bob.username} te invita a jugar.",
        "route": f"#/tables/{table.id}",
        "language": "es",
    }

    match = (await ann.join(table.id)).match
    await bob.move(match, "e2e4")
    told = {"occasion": "turn", "title": "Ajedrez", "body": "Es tu turno.", "route": f"#/matches/{match}"}
    assert await device.notice(2) == told | {"language": "es"}
    assert await ann.push_status() == {"key": device.sender(), "endpoint": device.endpoint}
    assert 86_000 < int(device.posts[-1][0]["TTL"]) <= 86_400
    (exported,) = (await ann.export())["push_subscriptions"]
    assert exported["endpoint"] == device.endpoint and not exported.keys() & device.keys.keys()


async def test_a_tournament_invites_a_player_and_then_calls_them_to_their_board(pushing_hall, service):
    ann, bob = await pushing_hall.player(), await pushing_hall.player(bot=True)
    device = await service.device().subscribe(ann)
    cup = await bob.tournaments.create("Cup", "chess", "knockout", invite=[ann.username])
    invitation = await device.notice()
    assert (invitation["body"], invitation["route"]) == (
        f"{bob.username} (bot) invites you to a tournament.",
        f"#/tournaments/{cup.id}",
    )

    for player in (ann, bob):
        await player.tournaments.join(cup.id)
    (pairing,) = (await bob.tournaments.start(cup.id)).rounds[0].pairings
    assert (await device.notice(2))["route"] == f"#/matches/{pairing.match}"


async def test_a_subscription_to_any_other_host_or_with_bad_keys_is_refused(pushing_hall, service):
    ann, keys = await pushing_hall.player(), service.device().keys
    port = service.origin.rpartition(":")[2]
    for endpoint in (
        "https://push.example.test/a",
        f"{service.origin}@example.test/a",
        f"http://localhost:{port}/a",
        f"https://127.0.0.1:{port}/a",
    ):
        refusal = await refusal_of(ann.subscribe_to_push(endpoint, **keys))
        assert (refusal.code, refusal.facts["cause"]) == ("invalid", "push_service")
        assert service.origin in refusal.detail
    good = {"endpoint": f"{service.origin}/a", **keys}
    for field, value in (("p256dh", "B" + "A" * 86), ("auth", "abc"), ("endpoint", good["endpoint"] * 200)):
        refusal = await refusal_of(ann.subscribe_to_push(**good | {field: value}))
        assert refusal.code == "invalid" and field in refusal.detail
    assert (await ann.push_status())["endpoint"] is None


async def test_a_gone_subscription_is_dropped_a_redirect_ignored_and_a_busy_service_asked_again(
    nats_url, tmp_path, service, monkeypatch
):
    monkeypatch.setattr("stakehall_gateway.web_push.notifier.RETRY_AFTER_S", (0, 0))
    async with services_on(nats_url, tmp_path, CORE, push_services=service.origin) as (_, hall):
        host, *guests = await hall.players(4)
        gone, moved, busy = [await service.device().subscribe(each) for each in guests]
        elsewhere = service.device()
        gone.answers, busy.answers = [(410, {})], [(429, {})]
        moved.answers = [(307, {"Location": elsewhere.endpoint})]
        await host.open_table("uno", 0, seats=4, invite=[each.username for each in guests])
        await busy.notice(2)
        await settle(hall, service)
        assert [len(each.posts) for each in (gone, moved, busy, elsewhere)] == [1, 1, 2, 0]
        left = [(await each.push_status())["endpoint"] for each in guests]
        assert left == [None, moved.endpoint, busy.endpoint]


async def test_nothing_goes_to_a_service_that_has_left_the_list_or_past_the_rate(pushing_hall, service):
    hall = pushing_hall
    host, ann, bob = await hall.players(3)
    async with push_service() as former:
        async with hall.set_to(push_services=former.origin):
            unlisted = await former.device().subscribe(ann)
        rates = {"rate_limits": True, "limits.notices_an_hour": 1}
        async with hall.set_to(push_services=service.origin, **rates):
            pestered = await service.device().subscribe(bob)
            for guest in (ann, bob, bob):
                await invite(host, guest)
            await start_match([bob, host], options=DAY_LONG)
            await pestered.notice(2)
            await settle(hall, service)
    assert not unlisted.posts
    assert sorted(each["occasion"] for each in pestered.notices) == ["invitation", "turn"]
    async with hall.set_to(push_services="none"):
        assert (await ann.push_status())["key"] is None


async def test_two_gateways_send_each_notice_once_and_none_to_a_player_who_is_looking(
    nats_url, tmp_path, service
):
    settings = {"push_services": service.origin, "away_after": "3s"}
    async with services_on(nats_url, tmp_path, (*CORE, "gateway:2"), **settings) as (services, hall):
        ann, bob, pest = await hall.players(3)
        assert (
            len({each["key"] for each in await asyncio.gather(*(ann.push_status() for _ in range(8)))}) == 1
        )
        device = await service.device().subscribe(ann)
        await ann.block(pest.username)
        await refusal_of(invite(pest, ann))
        async with socket(hall, ann) as tab:
            match = await start_match([ann, bob], options=DAY_LONG)
            await invite(bob, ann)
            await settle(hall, service)
            assert not device.posts

            await tab.send(type="visibility", hidden=True)
            await ann.move(match, "a")
            await bob.move(match, "a")
            assert (await device.notice())["route"] == f"#/matches/{match}"
        await services.stop("gateway", "gateway:2")
        await services.start("gateway", "gateway:2")
        async with ann.live(hidden=True) as live:
            await anext(live.watch(match))
            await invite(bob, ann)
            await device.notice(2)
        await settle(hall, service)
        assert [each["occasion"] for each in device.notices] == ["turn", "invitation"]


async def test_a_turn_from_before_subscribing_gets_its_reminder_after_a_restart(
    nats_url, tmp_path, service, monkeypatch
):
    settings = {"push_services": service.origin, "away_after": "300ms"}
    async with services_on(nats_url, tmp_path, CORE, **settings) as (services, hall):
        ann, bob = await hall.players(2)
        await start_match([ann, bob], options=DAY_LONG)
        device = await service.device().subscribe(ann)
        await eventually(gateway_bucket(services.contexts["table"].connection, "PUSH_MARKS", PushMark).items)
        await services.stop("gateway", "table")
        monkeypatch.setattr("stakehall_gateway.web_push.planner.LEAST_LEAD_MS", 86_400_000)
        await services.start("gateway", "table")
        assert (await device.notice())["body"] == "Time is running low. You have 23 hours left to move."


async def test_a_subscription_ends_with_its_login_a_ban_or_the_account(nats_url, tmp_path, service):
    async with services_on(nats_url, tmp_path, CORE, push_services=service.origin) as (services, hall):
        players = leaver, banned, erased, tired, stayer = await hall.players(5)
        *_, kept = [await service.device().subscribe(each) for each in players]

        async def left():
            return [each.endpoint for each in await stored(services, PushSubscription)]

        await erased.erase()
        assert len(await left()) == 4
        await leaver.log_out()
        await tired.unsubscribe_from_push()
        await hall.admin.request(
            "POST", "/v1/admin/bans", {"player": banned.username, "minutes": 60, "account_only": True}
        )

        async def is_one_left():
            return await left() == [kept.endpoint]

        await eventually(is_one_left)
        await kept.subscribe(tired)  # somebody else logs in on that device
        assert (await stayer.push_status())["endpoint"] is None

        devices = []
        for _ in range(MAX_SUBSCRIPTIONS + 1):
            login = hall.client(await hall.admin.bridge_token("libera", "ann"))
            devices.append(await service.device().subscribe(login))
        assert sorted(await left()) == sorted(each.endpoint for each in (kept, *devices[1:]))
        (key,) = await stored(services, VapidKey)
        assert key.private not in repr(key) + json.dumps(await stayer.export())


async def test_the_key_outlives_a_restore_and_is_in_no_export_or_log(tmp_path, service):
    backup, export, settings = (
        tmp_path / "hall.backup",
        tmp_path / "export",
        {"push_services": service.origin},
    )
    with HallProcess(tmp_path / "old", log_level="debug", **settings) as old:
        hall = Visitors(old.url)
        ann, bob = await hall.players(2)
        device = await service.device().subscribe(ann)
        device.answers = [(403, {})]
        await invite(bob, ann)
        await device.notice()
        await eventually(lambda: "did not take a notice" in old.log_file.read_text())
        await hall.close()
        for command, out in (("backup", backup), ("export", export)):
            done = await asyncio.to_thread(stakehall, command, "--data", old.data, "--out", out)
            assert done.returncode == 0, done.stderr
    on_disk = b"".join(each.read_bytes() for each in old.data.rglob("*.blk"))
    private = on_disk.partition(b'"private":"')[2][:43].decode()
    shown = old.log_file.read_text() + export.read_text()
    assert len(private) == 43
    assert [each for each in (private, device.path[:20], device.keys["auth"]) if each in shown] == []

    new = HallProcess(tmp_path / "new", **settings)
    done = await asyncio.to_thread(stakehall, "restore", backup, "--data", new.data)
    assert done.returncode == 0, done.stderr
    with new:
        hall = Visitors(new.url)
        assert (await (await hall.player()).push_status())["key"] == device.sender()
        await hall.close()


def test_a_gateway_loads_pywebpush_only_for_its_first_notice():
    code = "import sys, stakehall_gateway.service; sys.exit('pywebpush' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
