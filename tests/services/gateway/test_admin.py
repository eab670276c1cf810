import asyncio
import re
import shutil

from stakehall.bundle import bundled
from stakehall.client import Balance
from stakehall.messages.records.registry import TRAIL
from stakehall.store.registry import read_entries
from tests.support.desk import trail_of, two_gateways
from tests.support.hall import refusal_of, services_on, stakehall


async def test_every_admin_route_is_closed_to_players_and_strangers(hall):
    player, paths = await hall.player(), (await hall.spectator.request("GET", "/openapi.json"))["paths"]
    routes = [
        (method.upper(), re.sub(r"{\w+}", "x", path))
        for path in paths
        for method in paths[path]
        if path.startswith("/v1/admin/") and path != "/v1/admin/tokens"
    ]
    assert len(routes) > 10
    for route in routes:
        assert (await refusal_of(player.request(*route))).code == "forbidden", route
        assert (await refusal_of(hall.spectator.request(*route))).code == "unauthorized", route


async def test_the_admins_password_gives_tokens_until_it_is_changed(nats_url, tmp_path):
    settings = {"rate_limits": True, "limits_admin_logins_a_minute": 4}
    async with two_gateways(nats_url, tmp_path, **settings) as (_, first, second):

        async def log_in(password):
            answer = await first.client(patience_s=0).request(
                "POST", "/v1/admin/tokens", {"password": password}
            )
            return second.client(answer["token"])

        assert "set-password" in (await refusal_of(log_in(""))).detail
        await first.admin.request("PUT", "/v1/admin/password", {"password": "a long secret"})
        assert (await refusal_of(log_in("a wrong secret"))).code == "unauthorized"
        desk, other = await log_in("a long secret"), await log_in("a long secret")
        assert (await refusal_of(log_in("a long secret"))).code == "rate_limited"
        assert (await refusal_of(desk.wallet())).code == "unauthorized"

        await other.request("DELETE", "/v1/admin/tokens/current")
        assert (await refusal_of(other.request("GET", "/v1/admin/bans"))).code == "unauthorized"
        await desk.request("PUT", "/v1/admin/password", {"password": "another secret"})
        assert (await refusal_of(desk.request("GET", "/v1/admin/bans"))).code == "unauthorized"
        assert [(action["admin"], action["action"]) for action in await trail_of(first)] == [
            ("token", "set_admin_password"),
            *[("password", action) for action in ("log_in", "log_in", "log_out", "set_admin_password")],
        ]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*.blk"))
    assert b"$argon2id$" in stored
    assert not [
        secret for secret in ("long secret", "another secret", desk.token) if secret.encode() in stored
    ]


async def test_two_gateways_write_one_unbroken_trail_which_is_read_in_pages(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path) as (services, first, second):
        made = await asyncio.gather(*(hall.player() for hall in (first, second) * 15))

        actions, query = [], {"limit": 7}
        while query.get("before", True):
            page = await second.admin.request("GET", "/v1/admin/trail", query=query)
            actions, query["before"] = actions + page["actions"], page["next"]

        assert [action["n"] for action in actions] == list(range(30, 0, -1))
        assert {action["facts"]["player"] for action in actions} == {player.username for player in made}
        lines = list((await read_entries(services.contexts["gateway"].connection, TRAIL)).values())
        assert [action["prev"] for action in actions[::-1]] == ["", *(line.hash for line in lines[:-1])]


async def test_a_match_whose_game_is_no_longer_installed_can_be_called_off(nats_url, tmp_path):
    modules = tmp_path / "modules"
    shutil.copytree(bundled("modules") / "tictactoe", modules / "noughts")
    async with services_on(nats_url, tmp_path, modules=modules) as (_, hall):
        match, players = await hall.match("noughts", stake=40)
        tokens = [player.token for player in players]

    async with services_on(nats_url, tmp_path) as (_, hall):
        path, body = f"/v1/admin/matches/{match}/call-off", {"reason": "the game is gone"}
        entry = await hall.admin.request("POST", path, body)

        assert entry["request"]["players"] == [player.username for player in players]
        assert await hall.admin.request("POST", path, body) == entry
        assert [await hall.client(token).wallet() for token in tokens] == [
            Balance(available=1000, held=0)
        ] * 2
        corrections = await hall.client(patience_s=0).request("GET", f"/v1/matches/{match}/corrections")
        assert corrections == {"called_off": "the game is gone", "reversed": None}


async def test_the_commands_reach_the_desk_with_the_data_folders_token(hall, tmp_path):
    player = await hall.player()
    (tmp_path / "admin-token").write_text(hall.admin.token)

    def admin(*arguments, data=tmp_path, input=None):
        return stakehall("admin", *arguments, "--url", hall.url, "--data", data, input=input, admin_token="")

    adjusted = admin("adjust", player.username, "--chips", "-30", "--reason", "a fine")
    assert adjusted.stdout.split()[-2:] == ["-30", player.username], adjusted.stderr
    assert admin("ban", player.username, "--minutes", "inf").returncode == 2
    banned = admin("ban", player.username, "--minutes", "90", "--reason", "rude", "--account-only")
    assert banned.stdout == f"Banned {player.username} for 1h 30m: rude\n"
    assert f'ban player="{player.username}"' in admin("trail").stdout
    assert admin("set-password", input="piped in secret\n").returncode == 0
    assert await hall.spectator.request("POST", "/v1/admin/tokens", {"password": "piped in secret"})
    lost = admin("bans", data=tmp_path / "elsewhere")
    assert (lost.returncode, "holds no admin token" in lost.stderr) == (2, True)
