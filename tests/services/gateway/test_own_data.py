"""Renaming, exporting, blocking and muting. Erasing is in tests/hall/test_erasing.py."""

import asyncio

import orjson
import pytest

from stakehall_gateway.accounts import blocks, export
from stakehall_gateway.accounts.export import AccountExport
from tests.support.desk import coming_from, greeted, two_gateways
from tests.support.hall import refusal_of, services_on, start_match


async def next_frame(socket, kind):
    while (frame := orjson.loads(await socket.recv()))["type"] != kind:
        pass
    return frame


async def test_a_renamed_player_keeps_everything_and_the_next_holder_of_the_name_gets_nothing(hall):
    match, (ann, bob) = await hall.match()
    old = ann.username
    await ann.say(match, "hello")
    async with greeted(hall.url, ann.token) as (socket, _):
        await ann.rename(f" {old}-new ")
        assert await next_frame(socket, "renamed") == {"type": "renamed", "username": f"{old}-new"}
    heir = await hall.player(old)

    assert (await bob.move(match, "resign")).players == [ann.username, bob.username]
    assert [line["player"] for line in await bob.chat(match)] == [ann.username]
    assert [each.match for each in (await bob.past_matches(ann.username)).matches] == [match]
    assert (await bob.past_matches(old)).matches == []
    assert (await ann.wallet()).available > (await heir.wallet()).available == 1000


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (str.upper, "username_taken"),
        (lambda taken: taken.replace("_l", "_I"), "username_taken"),
        (lambda _: "TheAdmin", "name_not_allowed"),
        (lambda _: "BigShit99", "name_not_allowed"),
        (lambda _: "former.abc123", "invalid"),
        (lambda _: "ann@libera", "invalid"),
        (lambda _: None, "invalid"),
    ],
)
async def test_a_name_that_is_refused_changes_nothing(hall, wanted, code):
    ann, bob = await hall.players(2)
    await bob.rename(f"{bob.username}_lo")
    before = await ann.request("GET", "/v1/profile")

    body = {"username": wanted(bob.username), "country": "AR"}
    assert (await refusal_of(ann.request("PATCH", "/v1/profile", body))).code == code
    assert await ann.request("GET", "/v1/profile") == before


async def test_a_player_may_change_the_capitals_of_their_name_but_not_a_bridged_name(hall):
    ann = await hall.player()
    await ann.rename(wanted := ann.username.upper())
    assert ann.username == wanted

    bridged = hall.client(await hall.admin.bridge_token("net", wanted))
    assert (await refusal_of(bridged.rename(f"{wanted}b"))).code == "forbidden"


async def test_over_two_gateways_one_gets_a_name_and_rates_and_lists_have_limits(
    nats_url, tmp_path, monkeypatch
):
    limits = {"rate_limits": "true", "limits_renames_an_hour": 2}
    async with two_gateways(nats_url, tmp_path, **limits) as (_, first, second):
        racers = [*await first.players(4), *await second.players(4)]
        outcomes = await asyncio.gather(*(each.rename("Zoe") for each in racers), return_exceptions=True)
        assert sorted(each.code if each else "" for each in outcomes) == ["", *["username_taken"] * 7]

        zoe = racers.pop(outcomes.index(None))
        await zoe.rename("Zoey")
        zoe.patience_s = 0
        assert (await refusal_of(zoe.rename("Zoe"))).code == "rate_limited"

        monkeypatch.setattr(blocks, "MAX_LISTED", 1)
        await zoe.mute(racers[0].username)
        assert (await refusal_of(zoe.mute(racers[1].username))).facts["cause"] == "list_full"
        await racers[0].erase()
        await zoe.mute(racers[1].username)


async def test_the_export_has_all_of_the_callers_and_nothing_of_others(nats_url, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_PAGE", 2)
    async with services_on(nats_url, tmp_path, trusted_proxies="127.0.0.1") as (_, hall):
        ann, bob = coming_from("203.0.113.7", hall.client()), coming_from("203.0.113.8", hall.client())
        await ann.sign_up("ann", "a long secret", country="AR")
        await bob.sign_up("bob", "a long secret")
        matches = [await start_match([ann, bob], private=private) for private in (True, False, False)]
        for match in matches:
            await ann.say(match, f"from ann in {match}")
            await bob.say(match, "from bob")
            await bob.move(match, "resign")
        await ann.mute("bob")
        await bob.block("ann")
        gift = {"id": "a", "chips": 5, "reason": "a gift"}
        await hall.admin.request("POST", "/v1/admin/accounts/ann/adjustments", gift)
        ticket = await ann.take_ticket("chess")

        data = await ann.export()

        own, text = AccountExport.model_validate(data), orjson.dumps(data).decode()
        assert data.keys() == AccountExport.model_fields.keys()
        assert (own.username, own.profile["country"], own.last_address) == ("ann", "AR", "203.0.113.7")
        assert (own.blocked, own.muted, len(own.logins), len(own.usual_origins)) == ([], ["bob"], 1, 1)
        assert [(each.match, each.players) for each in own.matches] == [
            (match, ["ann", "bob"]) for match in reversed(matches)
        ]
        assert [(line.match, line.text) for line in own.chat] == [(m, f"from ann in {m}") for m in matches]
        assert sum(line.chips for line in own.statement) == own.wallet.available > 1000
        assert [each.facts["reason"] for each in own.admin_actions] == ["a gift"]
        assert [each.id for each in own.engagements.tickets] == [ticket.id]
        assert [score.net for score in own.scores] == [sum(each.net for each in own.matches)]
        for secret in ("from bob", "203.0.113.8", "argon2", ann.token, "data_key", '"id.'):
            assert secret not in text

        monkeypatch.setattr(export, "MAX_PAGES", 1)
        rest = await ann.past_matches("ann", before=(await ann.export())["matches_next"])
        assert [each.match for each in rest.matches] == matches[:1]


async def test_a_blocked_player_cannot_invite_or_offer_a_rematch_under_any_name(hall):
    match, (ann, bob) = await hall.match(stake=0)
    await bob.move(match, "resign")
    cat = await hall.player()
    waiting, welcome = [await host.open_table("chess", invite=[ann.username]) for host in (bob, cat)]

    await ann.block(bob.username)
    await bob.rename(f"{bob.username}-new")

    assert await ann.blocks() == {"blocked": [bob.username], "muted": []}
    assert [table.id for table in (await ann.engagements()).invitations] == [welcome.id]
    assert (await bob.table(waiting.id)).cause == "declined"
    assert (await refusal_of(bob.open_table("chess", invite=[ann.username]))).facts["cause"] == "blocked"
    assert (await refusal_of(bob.rematch(match))).facts["cause"] == "no_rematch"
    await ann.rematch(match)
    assert (await bob.rematch(match)).match

    await ann.block(bob.username, False)
    assert (await bob.open_table("chess", invite=[ann.username])).state == "open"
    assert (await refusal_of(ann.block(ann.username))).code == "invalid"
    assert (await refusal_of(ann.block("nobody-at-all"))).code == "not_found"


@pytest.mark.parametrize(
    ("path", "terms"), [("/v1/tables", {"stake": 0}), ("/v1/tournaments", {"name": "Cup", "format": "swiss"})]
)
async def test_a_repeat_gives_what_was_opened_though_the_invited_has_blocked_or_renamed(hall, path, terms):
    ann, bob = await hall.player(), await hall.player()
    body = {**terms, "game": "chess", "invite": [ann.username], "id": "one"}
    opened = await bob.request("POST", path, body)

    for cause, change in (
        ("blocked", lambda: ann.block(bob.username)),
        ("no_such_player", lambda: ann.rename(f"{ann.username}-new")),
    ):
        await change()
        assert (await bob.request("POST", path, body))["id"] == opened["id"]
        assert (await refusal_of(bob.request("POST", path, body | {"id": "two"}))).facts["cause"] == cause


async def test_a_muted_players_lines_reach_everyone_else(hall):
    match, (ann, bob) = await hall.match()
    await bob.say(match, "before")
    await ann.mute(bob.username)
    async with greeted(hall.url, ann.token) as (socket, _):
        await socket.send(orjson.dumps({"type": "listen", "chat": match}), text=True)
        assert (await next_frame(socket, "chat"))["lines"] == []
        await bob.say(match, "after")
        await ann.say(match, "mine")
        assert [line["text"] for line in (await next_frame(socket, "chat"))["lines"]] == ["mine"]

    assert [line["text"] for line in await ann.chat(match)] == ["mine"]
    assert [line["text"] for line in await ann.chat(match, key="from a link")] == ["mine"]
    everything = await hall.spectator.chat(match)
    await ann.mute(bob.username, False)
    assert await ann.chat(match) == await bob.chat(match) == everything
    assert len(everything) == 3
