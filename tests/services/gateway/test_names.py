"""Only ids are stored, and only names are shown."""

import asyncio
import re
from contextlib import AsyncExitStack, aclosing

import orjson

from stakehall.messages.names import ID_PREFIX
from stakehall.messages.naming import name_lists, name_snapshot
from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.store.layout import stream_subjects
from stakehall.store.registry import read_names
from stakehall.store.streams import Stream
from stakehall_gateway.accounts.directory import Accounts
from stakehall_gateway.accounts.logins import login_id
from stakehall_gateway.accounts.names import Names
from stakehall_gateway.http.addresses import Addresses
from tests.support.desk import FOR_A_MATCH, greeted, store_entries
from tests.support.hall import eventually, play_out, refusal_of, services_on, start_match
from tests.support.served_rooms import ROOM, play_to_hand, room_config

PASSWORD = "a long secret"
FRAMES = {"welcome", "state", "chat", "lobby", "table", "invited", "rematch_offered", "ticket", "queue"}
FRAMES |= {"match_started", "match_ended", "match_reversed", "wallet", "refused", "tournament"}


def account(player, name):
    return {Account.key(player): Account(id=player, name=name, created_at=0)}


async def renamed(services, hall, player, name):
    """A client of an account from format 1, whose id is the name that it used to have."""
    login = Login(player=player, epoch=0, expires_at=2**50)
    await store_entries(services, account(player, name) | {Login.key(login_id(f"token of {name}")): login})
    client = hall.client(f"token of {name}")
    client.username = name

    async def has_chips():
        return (await client.wallet()).available

    await eventually(has_chips)
    return client


async def listen(stack, hall, client, heard):
    """Keeps all that a client is answered, and all that a socket of theirs is sent."""

    async def on_answer(answer):
        heard.append(await answer.aread())

    async def collect():
        async for frame in socket:
            heard.append(frame.encode())

    client._http.event_hooks["response"].append(on_answer)
    socket, welcome = await stack.enter_async_context(greeted(hall.url, client.username and client.token))
    heard.append(orjson.dumps(welcome))
    stack.callback(asyncio.create_task(collect()).cancel)
    await socket.send('{"type":"watch_lobby"}')
    return socket


async def play_everything(hall, ann, bob, cat, sockets):
    """Gives the ids of a finished match, an open table, a ticket and a tournament."""
    admin, room = hall.admin, (await ann.room(ROOM)).match

    async def follow(match):
        for socket in sockets:
            await socket.send(orjson.dumps({"type": "watch", "match": match}), text=True)
            await socket.send(orjson.dumps({"type": "listen", "chat": match}), text=True)

    match = await start_match([ann, bob], "chess", invite=[bob.username], private=False)
    await follow(match)
    await ann.say(match, "good luck")
    for _ in range(2):
        mover = (ann, bob)[(await ann.match(match)).to_act[0]]
        await mover.move(match, (await mover.match(match)).legal[0])
    await bob.move(match, "resign")
    await ann.rematch(match)
    await admin.request("POST", f"/v1/admin/matches/{match}/reverse", {"reason": "a dispute"})
    await play_out(await start_match([ann, cat], "tictactoe"), [ann, cat])

    against_bot = await cat.open_table("chess", 0, bots=1)
    await admin.request("POST", f"/v1/admin/matches/{against_bot.match}/call-off", {"reason": "late"})
    adjustments = f"/v1/admin/accounts/{ann.username}/adjustments"
    await admin.request("POST", adjustments, {"id": "a", "chips": 5, "reason": "a gift"})
    short = await refusal_of(
        admin.request("POST", adjustments, {"id": "b", "chips": -9999, "reason": "a fine"})
    )
    assert (short.facts["name"], short.detail.split()[0]) == (ann.username, ann.username)

    event = (await ann.tournaments.create("Friday", "chess", "swiss", entry=5)).id
    for socket in sockets:
        await socket.send(orjson.dumps({"type": "watch_tournament", "tournament": event}), text=True)
    for player in (ann, bob):
        await player.tournaments.join(event)
    await ann.tournaments.say(event, "welcome")
    await ann.tournaments.start(event)

    async def first_round():
        rounds = (await ann.tournaments.get(event)).rounds
        return rounds and rounds[0].pairings[0].match

    await bob.move(await eventually(first_round), "resign")

    await follow(room)
    for player in (ann, bob, cat):
        await player.room_move(ROOM, "sit")
    await play_to_hand(3, [ann, bob, cat], lambda snapshot: snapshot.legal[0])
    await admin.request(
        "POST", f"/v1/admin/rooms/{ROOM}/kicks", {"player": cat.username.upper(), "message": "out"}
    )

    await start_match([ann, bob], "ludo", stake=0)
    table = await ann.open_table("ludo", seats=4, invite=[bob.username, cat.username])
    await bob.decline(table.id)
    ticket = await ann.take_ticket("uno", 0)
    return {"match": match, "table": table.id, "ticket": ticket.id, "tournament": event}


async def read_everything(hall, ann, ids):
    """Every GET route of the OpenAPI document, each of which must answer."""
    paths = (await hall.spectator.request("GET", "/openapi.json"))["paths"]
    ids |= {"game": "chess", "scope": "hall", "hand": 2}
    ids["code"] = (await hall.admin.request("POST", "/v1/admin/sign-up-codes"))["code"]
    routes = [
        path.format(name=ROOM if "/rooms/" in path else ann.username, **ids)
        for path, methods in paths.items()
        if "get" in methods
    ]
    room = f"/v1/matches/{(await ann.room(ROOM)).match}"
    routes += [f"{room}/download?format={form}" for form in ("json", "phh")]
    routes += [f"/v1/tournaments/{ids['tournament']}/download?format={form}" for form in ("trf", "pgn")]
    for route in [*routes, f"/v1/matches/{ids['match']}/download?format=pgn", f"{room}/history", room]:
        caller = hall.admin if "/admin/" in route else ann
        query = f"?names={ann.username}" if route == "/v1/profiles" else ""
        answer = await caller._http.get(route + query, headers={"Authorization": f"Bearer {caller.token}"})
        assert answer.is_success, (route, answer.text)


async def journals(connection):
    stored = []
    for name in await stream_subjects(connection):
        if name.startswith("JOURNAL_"):
            async with aclosing(Stream(connection, name, "").read()) as batches:
                stored += [each.data async for messages in batches for each in messages]
    return b"\n".join(stored)


async def test_no_answer_or_frame_has_an_id_and_no_journal_has_a_name(nats_url, tmp_path):
    async with (
        services_on(nats_url, tmp_path, modules=room_config(tmp_path)) as (services, hall),
        AsyncExitStack() as stack,
    ):
        ann, bob = await renamed(services, hall, "Formerly", "Annabel"), hall.client()
        await bob.sign_up("Bobbington", PASSWORD)
        cat = hall.client(await hall.admin.bridge_token("libera", "Cat[away]"))
        cat.username, heard = "Cat[away]@libera", []
        sockets = [await listen(stack, hall, each, heard) for each in (ann, bob, cat, hall.admin)]

        ids = await play_everything(hall, ann, bob, cat, sockets)
        await hall.admin.request("POST", "/v1/admin/bans", {"player": cat.username, "minutes": 1})
        await read_everything(hall, ann, ids)
        await eventually(
            lambda: set(re.findall(r'^{"type":"(\w+)"', b"\n".join(heard).decode(), re.M)) >= FRAMES
        )

        connection = services.contexts["gateway"].connection
        names, stored = await read_names(connection), (await journals(connection)).decode().lower()
    assert sorted(player.startswith(ID_PREFIX) for player in names) == [False, True, True]
    for player, name in names.items():
        part = player.removeprefix(ID_PREFIX).lower()
        assert not [text[:300] for text in heard if part.encode() in text.lower()]
        assert sum(name.encode() in text for text in heard) > 20
        assert part in stored
        assert name.lower() not in stored


async def test_a_name_that_is_another_accounts_id_means_only_its_present_owner(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, modules=room_config(tmp_path)) as (services, hall):
        ann, bob = await renamed(services, hall, "bob", "ann"), await renamed(services, hall, "ann", "bob")
        await renamed(services, hall, "cat", "kit")
        match = await start_match([ann, bob], invite=["bob"])
        await ann.say(match, "ann and bob")
        await bob.move(match, "resign")
        entry = await hall.admin.request("POST", f"/v1/admin/matches/{match}/reverse", {"reason": "ann"})
        await ann.room_move(ROOM, "sit")

        assert (await bob.match(match)).players == ["ann", "bob"]
        assert [(line["player"], line["text"]) for line in await bob.chat(match)] == [("ann", "ann and bob")]
        assert (entry["request"]["gains"]["bob"], entry["request"]["reason"]) == (-10, "ann")
        assert dict(entry["postings"])["bob"] == 10
        assert (await bob.past_matches("bob")).matches[0].outcome == "lost"
        for name in ("bob", "cat"):
            kick = hall.admin.request("POST", f"/v1/admin/rooms/{ROOM}/kicks", {"player": name})
            assert (await refusal_of(kick)).code == "not_found"

        await store_entries(services, account("ann", "robert"))
        await bob.request("GET", "/v1/profile")
        assert (await bob.match(match)).players == ["ann", "robert"]


async def test_a_name_that_has_just_passed_on_at_another_gateway_means_its_new_owner(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, _):
        registry = (context := services.contexts["gateway"]).registry(ACCOUNTS)  # which hears of no change
        accounts = Accounts(context, registry, Addresses(context, registry.of(Account)))
        await store_entries(services, account("id.1", "ann"))
        assert (await accounts.named("ann")).id == "id.1"

        await store_entries(services, account("id.1", "bob") | account("id.2", "ann"))
        assert (await accounts.named("ann")).id == "id.2"

        await store_entries(services, account("id.2", "cat") | account("id.3", "ann"))
        assert (await accounts.find("ann")).id == "id.3"


async def test_players_of_one_rank_are_listed_by_name(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall):
        for old, name in (("aaa", "zed"), ("zzz", "abe")):
            players = [await renamed(services, hall, old, name), await hall.player()]
            match = await start_match(players, "chess")
            for _ in range(2):
                mover = players[(await players[0].match(match)).to_act[0]]
                await mover.move(match, (await mover.match(match)).legal[0])
            await players[1].move(match, "resign")

        scores = (await hall.spectator.leaderboard("chess")).scores
        assert [(score.rank, score.player) for score in scores[:2]] == [(1, "abe"), (1, "zed")]


async def test_frames_wait_in_order_for_an_account_that_another_gateway_has_just_made(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, _):
        names, sent = Names(services.contexts["gateway"].registry(ACCOUNTS)), []
        await store_entries(services, account("id.1", "ann"))

        for player in ("bot:Ada", "id.1", "bot:Cog", "lost"):
            names.pass_on(lambda player: sent.append(names.of(player)), player)

        assert sent == ["bot:Ada"]
        await eventually(lambda: len(sent) == 4)
        assert sent[:3] == ["bot:Ada", "ann", "bot:Cog"]
        assert re.fullmatch(r"former\.[0-9a-f]{6}", sent[3])


def test_a_hosts_options_and_a_games_view_are_not_taken_for_players():
    table = {"host": "ann", "options": {"player": "ann"}}
    snapshot = {"players": ["ann", None], "room": None, "view": {"player": "ann"}, "events": []}

    name_lists(table, str.upper)
    name_snapshot(snapshot, str.upper)

    assert table == {"host": "ANN", "options": {"player": "ann"}}
    assert (snapshot["players"], snapshot["view"]) == (["ANN", None], {"player": "ann"})
