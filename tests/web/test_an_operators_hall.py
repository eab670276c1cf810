"""A hall of its own, with a public address and a game that has no view. A ban here covers loopback."""

import re
import shutil

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press
from tests.support.folders import ROOT
from tests.support.hall import HallProcess, start_match

PUBLIC_URL = "https://hall.example.org"
MARKUP = "<img src=x onerror=alert(1)><b>rude</b>"


@pytest.fixture(scope="module")
def quick_hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operator")
    (folder / "modules/plain").mkdir(parents=True)
    for name in ("rules.py", "config.yml"):
        shutil.copy(ROOT / "modules/four_in_a_row" / name, folder / "modules/plain")
    config = folder / "modules/plain/config.yml"
    config.write_text(re.sub(r"(?m)^turn_time:.*", "turn_time: 90s", config.read_text()))
    with HallProcess(
        folder, "--modules", folder / "modules", public_url=PUBLIC_URL, away_after="1s"
    ) as process:
        yield process


async def test_a_game_with_no_view_is_played_by_its_buttons_and_shared_by_the_public_url(hall, tabs):
    players = await hall.players(2)
    pages = [await tabs.open("#/games/plain", player) for player in players]
    match = await start_match(players, "plain")
    seat = (await hall.spectator.match(match)).to_act[0]
    await pages[seat].locator(".board [data-action]").first.click()
    page = pages[1 - seat]
    await expect(page.locator(".turn")).to_have_text("Your move")
    await expect(page.locator(".plain-facts")).to_contain_text("board")
    await look_over(page, "stand-in")
    await assert_accessible(page)
    await page.get_by_role("button", name="Share").click()
    await expect(page.get_by_label("Link", exact=True)).to_have_value(f"{PUBLIC_URL}/#/matches/{match}")


async def test_a_table_shows_whom_it_waits_for_and_starts_when_they_are_back(hall, tabs):
    ann, bob = await hall.players(2)
    table = await ann.open_table("chess", 400)
    host, guest = await tabs.open("#/", ann), await tabs.open(f"#/tables/{table.id}", bob)
    await expect(host.locator(".calls")).to_contain_text("Chess for 400 chips")
    await host.goto("about:blank")
    await expect(guest.locator(".chairs [data-away]")).to_contain_text(ann.username)
    await press(guest, "Sit down")
    await expect(guest.locator(".waiting h2")).to_have_text(f"Waiting for {ann.username} to come back")
    await look_over(guest, "away")
    await host.goto("/")
    for page in (host, guest):
        await expect(page).to_have_url(re.compile("#/matches/"))


async def test_a_ban_is_told_as_text_outlasts_a_reload_and_lifts_by_itself(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/wallet", ann)
    notice, ban = page.locator(".ban"), {"player": ann.username, "address": "127.0.0.1", "reason": MARKUP}
    await hall.admin.request("POST", "/v1/admin/bans", ban | {"minutes": 10})
    await expect(notice.locator("p")).to_have_text(f"Reason: {MARKUP}")
    await page.reload()
    await expect(notice.locator("h1")).to_have_text(re.compile(r"Banned for \d+m \d+s"))
    await expect(notice.get_by_role("timer")).not_to_have_text(await notice.get_by_role("timer").inner_text())
    await look_over(page, "ban")
    await assert_accessible(page)

    await hall.admin.request("POST", "/v1/admin/bans", ban | {"minutes": 0.01})
    await expect(page.locator(".statement")).to_contain_text("Starting chips")
    await expect(notice).to_be_hidden()
    tabs.forgive(403)
