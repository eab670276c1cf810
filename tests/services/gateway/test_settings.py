import asyncio
import socket

import pytest

import stakehall_gateway.service
from stakehall.client import Client
from stakehall.engine import Catalog
from stakehall.settings import Settings
from stakehall.settings.edits import edited_module, edited_settings
from stakehall_cli import hosting
from stakehall_gateway.admin.editor import game_keys, hall_keys
from tests.support.desk import FOR_A_MATCH, trail_of
from tests.support.folders import lay_out
from tests.support.hall import Services, eventually, refusal_of, services_on

HALL, GAME = "/v1/admin/settings/hall", "/v1/admin/settings/four_in_a_row"


def row(sheet, name):
    key = next(key for key in sheet["keys"] if key["key"] == name)
    return key["value"], key["default"], key["source"]


async def test_edits_reach_every_service_spare_live_matches_and_outlast_a_restart(nats_url, tmp_path):
    modules = lay_out(tmp_path / "modules", {"four_in_a_row/config.yml": "turn_time: 30s"})
    settings = {"modules": modules, "starting_chips": 500, "limits_tickets": 3}
    async with services_on(nats_url, tmp_path, FOR_A_MATCH, **settings) as (services, hall):

        async def terms(match):
            found = await hall.spectator.request("GET", f"/v1/matches/{match}/terms")
            return found["rules"]["turn_time"], found["fee_percent"]

        earlier, _ = await hall.match()
        edits = {"fee_percent": 2.5, "starting_chips": "2,000", "limits.open_tables": 1}
        await hall.admin.request("PATCH", HALL, {"set": edits})
        sheet = await hall.admin.request("PATCH", GAME, {"set": {"turn_time": "45s"}})
        assert row(sheet, "turn_time") == ("45s", "30s", "admin")
        await eventually(
            lambda: all(
                each.rules("four_in_a_row", {}).turn_time == 45_000 for each in services.contexts.values()
            )
        )
        later, (ann, _) = await hall.match()
        assert (await terms(earlier), await terms(later)) == ((30_000, 5), (45_000, 2.5))
        assert (await ann.wallet()).available == 1990

        await services.stop("table")
        await services.start("table")
        restarted = services.contexts["table"]
        assert restarted.config("four_in_a_row").rules.turn_time == 45_000
        assert (restarted.settings.limits.open_tables, restarted.settings.limits.tickets) == (1, 3)

        sheet = await hall.admin.request("DELETE", GAME)
        assert row(sheet, "turn_time") == ("30s", "30s", str(modules / "four_in_a_row/config.yml"))
        await hall.admin.request("PATCH", HALL, {"reset": ["starting_chips"]})
        await eventually(lambda: restarted.settings.starting_chips == 500)
        assert restarted.settings.fee_percent == 2.5
        assert (await trail_of(hall, scope="four_in_a_row"))[0]["facts"]["set"] == {"turn_time": "45s"}


async def test_edits_that_the_files_have_outgrown_are_set_aside_and_said_to_be(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):
        await hall.admin.request("PATCH", GAME, {"set": {"max_stake": 50}})
    modules = lay_out(tmp_path / "modules", {"four_in_a_row/config.yml": "min_stake: 100"})
    async with services_on(nats_url, tmp_path, FOR_A_MATCH, modules=modules) as (_, hall):
        sheet = await hall.admin.request("GET", GAME)
        assert "below min_stake" in sheet["problem"]
        assert row(sheet, "max_stake") == (None, None, "default")
        assert (await hall.admin.request("PATCH", GAME, {"reset": ["max_stake"]}))["problem"] is None


@pytest.mark.parametrize(
    ("path", "changes", "words"),
    [
        (GAME, {"set": {"turn_time": 20}}, 'turn_time: "20" has no unit; write 20s or 20ms'),
        (GAME, {"set": {"turn_tim": "5s"}}, "turn_tim: is not a known key; did you mean turn_time?"),
        (GAME, {"set": {"look": None}}, "look: is a heading"),
        (GAME, {"set": {"turn_time": "5s", "turn_time.x": 1}}, "turn_time: is a heading"),
        (GAME, {"reset": ["turn_tim"]}, "did you mean turn_time?"),
        (HALL, {"set": {"fee_percent": 1, "starting_chips": -1}}, "starting_chips: -1 is too small"),
        (HALL, {"set": {"admin_token": "mine"}}, "admin_token: cannot change while the hall runs"),
    ],
)
async def test_a_bad_edit_is_refused_as_a_file_would_be_and_changes_nothing(hall, path, changes, words):
    refusal = await refusal_of(hall.admin.request("PATCH", path, changes))
    assert refusal.code == "invalid"
    assert words in refusal.detail
    assert "admin" not in {key["source"] for key in (await hall.admin.request("GET", path))["keys"]}


def test_every_value_that_an_editor_is_shown_can_be_sent_back_unchanged():
    shown = {key.key: key.value for key in hall_keys(Settings(), {})}
    assert edited_settings(Settings(), shown).model_dump() == Settings().model_dump()
    for module in Catalog.bundled():
        shown = {key.key: key.value for key in game_keys(module, {})}
        assert edited_module(module, shown).config.resolved() == module.config.resolved()


def test_an_editor_is_given_the_files_comments():
    game = {key.key: key.comment for key in game_keys(Catalog.bundled().module("four_in_a_row"), {})}
    assert game["turn_time"] == "then a random column is played"
    assert game["max_stake"] == "the largest stake; empty for no cap"
    assert (game["look.board"], game["sounds.dropped"][:17]) == ("", "NAME|volume|pitch")
    assert next(key for key in hall_keys(Settings(), {}) if key.key == "starting_chips").comment


async def test_before_nats_is_there_a_gateway_is_alive_but_serves_nothing_that_an_edit_could_change(tmp_path):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        services = Services(f"nats://127.0.0.1:{nobody.getsockname()[1]}", tmp_path)
        link = hosting.connect(services.settings, "gateway")
        async with (
            hosting.hall_context(services.settings, services.catalog, services.library, link) as context,
            Client(services.url, patience_s=0) as client,
        ):
            serving = asyncio.create_task(stakehall_gateway.service.run(context, services.listener))
            assert await client.request("GET", "/healthz") == {"status": "ok"}
            assert (await refusal_of(client.games())).code == "unavailable"
            serving.cancel()
            await asyncio.wait([serving])
