"""The cash room through the gateway."""

import asyncio
import io

import pytest

from stakehall.audit.jsonl import write_jsonl
from stakehall.client import Balance
from stakehall.messages.names import room_id
from stakehall_table.rooms import past
from tests.support.audit import assert_clean_audit, evidence_of
from tests.support.hall import eventually, refusal_of
from tests.support.served_rooms import (
    ROOM,
    edit_room,
    hand_number,
    play_to_hand,
    room_hall,
    seat_players,
    until,
)
from tests.support.stored import entries_of

ADMIN_ROOM = f"/v1/admin/rooms/{ROOM}"


def cards(snapshot):
    return [player["cards"] for player in snapshot["view"]["hand"]["players"]]


async def test_c4_sit_answers_once_seated_and_a_retry_plays_nothing(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path) as (_, hall):
        ann = await hall.player()
        assert (await refusal_of(hall.spectator.room_move(ROOM, "sit"))).code == "unauthorized"
        assert (await refusal_of(ann.room_move(ROOM, "sit 3 1001", id="a"))).code == "insufficient_funds"
        seated = await ann.room_move(ROOM, "sit 3 400", id="a")
        assert (seated.seat, seated.players.count(None)) == (3, 8)
        assert await ann.wallet() == Balance(available=600, held=400)
        assert await ann.match(seated.match) == seated
        stood = await ann.room_move(ROOM, "stand")
        assert await ann.wallet() == Balance(available=1000, held=0)
        assert await ann.room_move(ROOM, "sit 3 400", id="a") == stood
        assert "is a room" in (await refusal_of(ann.open_table(seated.game))).detail


async def test_c13_each_room_is_its_own_and_any_other_name_opens_the_default_one(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path, rooms="[Macau]") as (services, hall):
        [ann] = await seat_players(hall, 1, "macau")
        listed = (await ann.request("GET", "/v1/rooms"))["rooms"]
        assert [(room["name"], room["seated"]) for room in listed] == [(ROOM, 0), ("Macau", 1)]
        for name in "Nowhere", "x", "a.b *>", "é" * 99:
            assert (await ann.room(name)).room == ROOM
        nowhere = room_id("Nowhere")
        assert (await refusal_of(ann.move(nowhere, "sit"))).code == "not_found"
        assert (await refusal_of(hall.admin.request("GET", "/v1/admin/rooms/Nowhere"))).code == "not_found"
        async with services.context() as context:
            assert not await entries_of(context.connection, nowhere)
        await assert_clean_audit(nats_url, rooms=2, matches=0, held=1000)


async def test_c14_a_room_opens_closes_and_reopens_as_the_admin_edits_the_list(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path) as (_, hall):
        await edit_room(hall, rooms=["Macau"])
        await until(hall.spectator, lambda seen: seen.room == "Macau", "Macau")
        *players, late = [*await seat_players(hall, 2, "Macau"), await hall.player()]
        await edit_room(hall, rooms=[])

        async def is_unlisted():
            return (await refusal_of(late.room_move("Macau", "sit 0"))).code == "table_closed"

        await eventually(is_unlisted)
        [seat] = (await late.room("Macau")).to_act
        match = (await players[seat].room_move("Macau", "fold")).match

        async def is_closed():
            return not (await late.match(match)).view["is_open"]

        await eventually(is_closed)
        assert "closed" in (await refusal_of(late.room("Macau"))).detail
        assert await players[seat].wallet() == Balance(available=995, held=0)
        await edit_room(hall, rooms=["Macau"])
        await eventually(lambda: _negated(is_closed()))
        assert (await players[1 - seat].room_move("Macau", "sit")).view["seats"][0]["stack"] == 1005
        await assert_clean_audit(nats_url, held=1005)


async def _negated(answer):
    return not await answer


async def test_c23_a_player_lists_and_replays_their_last_hands_and_history_is_bounded(
    nats_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(past, "RECENT_COMMITS", 12)
    async with room_hall(nats_url, tmp_path, history_hands=3) as (_, hall):
        ann, bob = players = await seat_players(hall, 2)
        live = await play_to_hand(5, players)
        hands = (await ann.request("GET", f"/v1/rooms/{ROOM}/hands"))["hands"]
        assert [each["hand"] for each in hands] == [4, 3, 2]
        steps = (await ann.request("GET", f"/v1/rooms/{ROOM}/hands/2"))["steps"]
        assert [len(step["view"]["hand"]["board"]) for step in steps] == [0, 0, 3, 3, 4, 4, 5, 5, 5]
        assert all(cards(step) == [hands[2]["recap"]["cards"], None] for step in steps[:-1])
        assert all(cards(steps[-1]))
        assert (await refusal_of(ann.request("GET", f"/v1/rooms/{ROOM}/hands/6"))).code == "not_found"
        history = await ann.history(live.match)
        assert (hand_number(history[0]) > 2, history[-1]) == (True, live)
        log = (await bob.request("GET", f"/v1/rooms/{ROOM}/log", query={"lang": "es"}))["lines"]
        assert any(line["text"].startswith(f"{bob.username} recibe") for line in log)
        assert not any(line["text"].startswith(f"{ann.username} recibe") for line in log)


async def test_c10_closing_the_last_socket_is_a_disconnect_and_opening_one_is_a_return(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path) as (_, hall):
        ann, bob = await hall.players(2)
        match = (await bob.room_move(ROOM, "sit")).match
        async with ann.live() as live:
            async with ann.live():
                await live.move(match, "sit")
            await play_to_hand(2, [ann, bob])
            assert (await bob.room(ROOM)).view["seats"][1]["status"] == "playing"
        await until(bob, lambda seen: seen.view["seats"][1]["status"] == "disconnected")
        if (await bob.room(ROOM)).legal:
            await bob.room_move(ROOM, "allin")
        await until(bob, lambda seen: not seen.view["hand"])
        async with ann.live():
            assert hand_number(await until(bob, lambda seen: seen.to_act)) == 3


async def test_c12_the_admin_observes_kicks_and_bans_and_it_all_goes_in_the_trail(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path) as (_, hall):
        ann, bob = await seat_players(hall, 2)
        admin = hall.admin
        assert (await refusal_of(ann.request("GET", ADMIN_ROOM))).code == "forbidden"
        observed = await admin.request("GET", ADMIN_ROOM)
        assert cards(observed) == [
            cards(dict(await each.room(ROOM)))[seat] for seat, each in enumerate((ann, bob))
        ]
        poll = asyncio.create_task(admin.request("GET", ADMIN_ROOM, query={"after": observed["version"]}))
        await admin.request("PUT", f"{ADMIN_ROOM}/blinds", {"small": 10, "big": 20})
        assert (await poll)["view"]["blinds"] == [10, 20]
        for _ in range(2):
            assert (await admin.request("POST", f"{ADMIN_ROOM}/bots", {"id": "once"}))["bots"] == [2]
        people = (await admin.request("GET", f"{ADMIN_ROOM}/players"))["players"]
        assert [(one["player"], one["stack"], one["address"]) for one in people] == [
            (seat["player"], seat["stack"], "127.0.0.1") for seat in observed["view"]["seats"][:2]
        ]
        assert sorted(one["stack"] for one in people) == [990, 995]
        assert (await admin.request("DELETE", f"{ADMIN_ROOM}/bots/2"))["bots"] == []

        await admin.request("POST", f"{ADMIN_ROOM}/kicks", {"player": ann.username, "message": "Be kind"})
        assert (await refusal_of(ann.room_move(ROOM, "sit"))).detail.endswith("Be kind")
        async with evidence_of(nats_url) as evidence:
            await write_jsonl(evidence, stored := io.BytesIO())
        assert b'"kicked"' in stored.getvalue() and b"Be kind" not in stored.getvalue()
        await admin.request(
            "POST", "/v1/admin/bans", {"player": bob.username, "minutes": 0, "account_only": True}
        )
        assert not any((await ann.room(ROOM)).players)
        await admin.request(
            "POST", "/v1/admin/bans", {"player": ann.username, "minutes": 0, "account_only": True}
        )
        await admin.request("DELETE", f"/v1/admin/bans/players/{ann.username}")
        assert (await ann.room_move(ROOM, "sit")).seat == 0
        for _ in range(3):
            await admin.request("GET", f"/v1/admin/rooms/{ROOM}/players")
        trail = str(await admin.request("GET", "/v1/admin/trail"))
        assert trail.count("list_room_players") == 1
        assert all(action in trail for action in ("observe_room", "list_room_players", "direct_room", "kick"))


async def test_c24_the_bots_service_plays_for_a_rooms_bots(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path, bots=True) as (_, hall):
        ann = await hall.player()
        for _ in range(2):
            match = (await ann.room_move(ROOM, "addbot")).match
        async with hall.spectator.live() as live:
            async for snapshot in live.watch(match):
                assert "automatic" not in [event["type"] for event in snapshot.events]
                if snapshot.moves > 2:
                    break


@pytest.mark.parametrize("fault", ["play", "save"])
async def test_c1_rules_that_fail_void_a_hand_or_empty_the_room_and_lose_no_chip(
    nats_url, tmp_path, monkeypatch, fault
):
    async with room_hall(nats_url, tmp_path) as (services, hall):
        players = await seat_players(hall, 2)
        actor = players[(await players[0].room(ROOM)).to_act[0]]
        game = services.catalog.module("poker_room").game
        if fault == "play":
            monkeypatch.setattr(game, "play", lambda *_: 1 / 0)
            assert "not played" in (await refusal_of(actor.room_move(ROOM, "call"))).detail
            monkeypatch.undo()
            await until(actor, lambda seen: hand_number(seen) == 2)
            assert await actor.wallet() == Balance(available=0, held=1000)
        else:
            monkeypatch.setattr(game, "save", lambda *_: 1 / 0)
            await actor.room_move(ROOM, "fold")
            await until(actor, lambda seen: not any(seen.players))
            assert await actor.wallet() == Balance(available=995, held=0)
        monkeypatch.undo()
        await assert_clean_audit(nats_url, services.settings.modules)


async def test_a_log_that_no_longer_replays_gives_every_stack_back(nats_url, tmp_path, monkeypatch):
    async with room_hall(nats_url, tmp_path) as (services, hall):
        players = await seat_players(hall, 2)
        before = await players[0].room(ROOM)
        await players[before.to_act[0]].room_move(ROOM, "raise 500")
        await services.stop("table")
        game = services.catalog.module("poker_room").game
        monkeypatch.setattr(game, "play", lambda room, *_: room.dealer.play("fold"))
        await services.start("table")
        after = await players[0].room(ROOM)
        assert (any(after.players), after.version) == (False, before.version + 2)
        assert [await each.wallet() for each in players] == [Balance(available=1000, held=0)] * 2
        assert (await players[1].room_move(ROOM, "sit")).seat == 0
