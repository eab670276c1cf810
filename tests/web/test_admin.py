"""The admin's desk."""

import re

import pytest_asyncio
from playwright.async_api import expect

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import Setback
from stakehall.local import DataFolder
from stakehall.service.context import now_ms
from tests.support.browser import assert_accessible, look_over, press
from tests.support.hall import ADMIN_TOKEN, play_out, refusal_of
from tests.support.served_rooms import edit_room, seat_players, until

MARKUP = "<img src=x onerror=alert(1)>"
ROOM = "Observed"


@pytest_asyncio.fixture(loop_scope="session")
async def desk(tabs):
    """Gives a function that opens a part of the desk, logged in."""
    page = await tabs.open(None)
    await page.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")

    async def open_part(part, query=""):
        await page.goto(f"/#/admin/{part}{query}")
        await page.locator(f'.desk-part[data-part="{part}"]').wait_for()
        return page

    return open_part


async def submit(page, verb, **fields):
    """Fills in the dialog, by label, and sends it."""
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        await dialog.get_by_label(label, exact=True).fill(str(value))
    await press(dialog, verb)


async def inspect(page, name):
    await assert_accessible(page)
    await look_over(page, f"admin-{name}")


async def available(*players):
    return [(await player.wallet()).available for player in players]


async def test_the_desk_has_a_login_of_its_own(hall, tabs):
    await hall.admin.request("PUT", "/v1/admin/password", {"password": "a long password"})
    player = await hall.player()
    page = await tabs.open("#/", player)
    loaded = await page.evaluate("performance.getEntries().map((each) => each.name)")
    assert not [name for name in loaded if "/web/admin/" in name]

    await page.get_by_role("link", name="Admin desk").click()
    secret = page.locator("input[type=password]")
    await secret.fill("a wrong password")
    await secret.press("Enter")
    await expect(page.get_by_text("That is not the admin's password")).to_be_visible()
    await inspect(page, "login")
    await page.evaluate("location.hash = '#/admin/passwords'")
    await expect(page.get_by_text("That is not the admin's password")).to_be_hidden()
    await secret.fill("a long password")
    await secret.press("Enter")
    await page.locator(".desk").wait_for()
    await page.reload()
    await page.locator(".desk").wait_for()

    # A new password ends the desk's login, and leaves the player's alone.
    await hall.admin.request("PUT", "/v1/admin/password", {"password": "another password"})
    await page.get_by_role("link", name="Trail").click()
    await page.get_by_role("radio", name="Admin token").check()
    await secret.fill(player.token)
    await secret.press("Enter")
    await expect(page.get_by_text("That is not the admin token.")).to_be_visible()
    await secret.fill(ADMIN_TOKEN)
    await secret.press("Enter")
    await expect(page.locator(".desk-trail")).to_contain_text("by password")
    await press(page, "Lock the desk")
    await expect(secret).to_be_visible()
    assert await page.evaluate("sessionStorage.getItem('admin')") is None
    assert player.token in await page.evaluate("localStorage.getItem('session')")
    tabs.forgive(401)
    tabs.forgive(403)


async def test_the_admin_observes_kicks_bans_and_unbans(hall, desk):
    await edit_room(hall, rooms=[ROOM])
    await until(hall.spectator, lambda seen: seen.room == ROOM, ROOM)
    ann, bob = await seat_players(hall, 2, ROOM)
    await until(hall.spectator, lambda seen: seen.to_act, ROOM)
    page = await desk("room", f"?room={ROOM}")
    await expect(page.locator('.poker-seat [data-card]:not([data-card=""])')).to_have_count(4)
    row = page.locator(".desk-players li", has_text=ann.username)
    await expect(row).to_contain_text("127.0.0.1")
    [seat] = (await hall.spectator.room(ROOM)).to_act
    await (ann, bob)[seat].room_move(ROOM, "raise 300")
    stacks = ["700", "990"] if seat == 0 else ["990", "700"]
    await expect(page.locator(".desk-players .chip-count")).to_contain_text(stacks)
    await inspect(page, "room")

    await press(page, f"Kick {ann.username}")
    await submit(page, "Kick", Message=MARKUP)
    await until(hall.spectator, lambda seen: ann.username not in seen.players, ROOM)
    assert MARKUP in str(await refusal_of(ann.room_move(ROOM, "sit")))

    await press(page, f"Ban {bob.username}")
    await page.get_by_role("radio", name="7 days").check()
    await inspect(page, "ban-card")
    await submit(page, "Ban", Reason=MARKUP)
    ban = page.locator(".desk-bans li", has_text=bob.username)
    await expect(ban).to_contain_text(MARKUP)
    await expect(ban.get_by_role("timer")).to_have_text(re.compile(r"6d 23h 5\dm \d\ds"))
    assert (await refusal_of(bob.wallet())).code == "banned"
    assert await ann.wallet(), "the address that they share with the admin is spared"

    await press(page, f"Unban {bob.username}")
    await expect(page.get_by_role("dialog")).to_contain_text(f"Reason: {MARKUP}")
    await submit(page, "Unban")
    await expect(ban).to_have_count(0)
    await bob.wallet()


async def test_the_search_finds_bans_beyond_the_latest_ten(hall, desk):
    addresses = [f"203.0.113.{last}" for last in range(10, 21)]
    for address in addresses:
        await hall.admin.request("POST", "/v1/admin/bans", {"address": address, "minutes": 90})
    page = await desk("room")
    rows, count = page.locator(".desk-bans li"), page.locator(".desk-bans").get_by_role("status")
    await expect(rows).to_have_count(10)
    await expect(count).to_have_text("latest 10")
    await page.get_by_role("searchbox").fill("113.10")
    await expect(count).to_have_text(re.compile(r"1 of \d\d"))
    await expect(rows).to_contain_text(["IP 203.0.113.10"])

    await desk("bans")
    await press(page, "New ban")
    await submit(page, "Ban", **{"Player or IP address": "2001:db8::7", "Minutes": 0})
    await expect(rows.first).to_contain_text(re.compile("IP 2001:db8::/64.*permanently"))
    await inspect(page, "bans")
    await press(page, "Unban IP 2001:db8::/64")
    await submit(page, "Unban")
    await expect(rows.filter(has_text="2001:db8")).to_have_count(0)
    for address in addresses:
        await hall.admin.request("DELETE", f"/v1/admin/bans/addresses/{address}")


async def test_a_setting_is_refused_beside_its_field_then_saved_and_reset(hall, tabs, desk):
    async def edited():
        sheet = await hall.admin.request("GET", "/v1/admin/settings/gomoku")
        return {key["key"]: key["value"] for key in sheet["keys"] if key["source"] == "admin"}

    page = await desk("settings")
    await expect(page.locator('[data-key="bot_pace"]')).to_contain_text("From STAKEHALL_BOT_PACE: 1ms")
    await look_over(page, "admin-hall-settings")
    await page.get_by_label("Settings of").select_option("gomoku")
    await page.get_by_label("min_stake", exact=True).fill("5")
    await page.get_by_label("turn_time", exact=True).fill("soon")
    await expect(page.locator('[data-key="min_stake"]')).to_contain_text("the smallest stake")
    await press(page, "Save")
    await expect(page.locator('[data-key="turn_time"] .problem')).not_to_be_empty()
    await expect(page.get_by_label("turn_time", exact=True)).to_be_focused()
    assert await edited() == {}
    tabs.forgive(422)
    await inspect(page, "settings")

    await page.get_by_label("turn_time", exact=True).fill("95s")
    await press(page, "Save")
    await expect(page.locator('[data-key="min_stake"]')).to_contain_text("Set by the admin · Default: 1")
    assert await edited() == {"min_stake": "5", "turn_time": "95s"}
    await press(page, "Reset min_stake")
    await expect(page.get_by_label("min_stake", exact=True)).to_have_value("1")
    assert await edited() == {"turn_time": "95s"}
    await press(page, "Reset all")
    await submit(page, "Reset")
    await expect(page.locator("[data-edited]")).to_have_count(0)
    assert await edited() == {}


async def test_a_standing_table_is_placed_and_removed(hall, desk):
    page = await desk("standing")
    await press(page, "Place a table")
    await page.get_by_role("dialog").get_by_label("Game").select_option("uno")
    await page.get_by_role("radio", name="4", exact=True).check()
    await page.get_by_role("radio", name="50", exact=True).check()
    await inspect(page, "place")
    await submit(page, "Place", Name="desk-night")
    await expect(page.locator(".listing li", has_text="desk-night")).to_contain_text("4 seats")
    table = await hall.spectator.table("standing-desk-night")
    assert (table.game, table.stake, table.seats) == ("uno", 50, 4)
    await look_over(page, "admin-standing")

    await press(page, "Remove desk-night")
    await submit(page, "Remove")
    await expect(page.locator(".listing li", has_text="desk-night")).to_have_count(0)


async def test_a_live_match_is_called_off_and_a_settled_one_reversed(hall, desk):
    _, playing = await hall.match(stake=30)
    settled, played = await hall.match(stake=100)
    await play_out(settled, played)
    assert sorted(await available(*playing, *played))[:3] == [900, 970, 970]
    page = await desk("refunds")
    await page.get_by_label("Player", exact=True).fill(played[0].username)
    await press(page, "Find")
    await page.get_by_role("button", name="Reverse").wait_for()
    await inspect(page, "refunds")

    await press(page.locator(".desk-rows li", has_text=playing[0].username), "Call off")
    await submit(page, "Call off")
    await expect(page.get_by_label("Reason")).to_be_focused()
    await submit(page, "Call off", Reason=MARKUP)
    await expect(page.get_by_role("dialog", name="The match is called off")).to_contain_text("+30")
    await press(page, "Done")
    await press(page, "Reverse")
    await submit(page, "Reverse", Reason="collusion")
    await expect(page.get_by_role("dialog", name="The match is reversed")).to_contain_text("+100")
    await look_over(page, "admin-receipt")
    assert await available(*playing, *played) == [1000] * 4

    await desk("trail")
    await expect(page.locator(".desk-trail li").first).to_contain_text(f"Reverse a matchMatch{settled}")
    await expect(page.locator(".desk-trail li").nth(1)).to_contain_text(MARKUP)
    await inspect(page, "trail")


async def test_an_adjustment_whose_answer_was_lost_is_not_made_twice(hall, tabs, desk):
    async def lose_the_answer(route):
        await route.fetch()
        await route.fulfill(status=500, json={"code": "internal", "detail": "the answer was lost"})

    player = await hall.player()
    page = await desk("refunds")
    await press(page, "Adjust a wallet")
    await submit(page, "Move the chips", Player=player.username, Chips=-5000, Reason="a slip")
    await expect(page.get_by_role("dialog")).to_contain_text("did not have 5000 chips")
    await page.route("**/adjustments", lose_the_answer, times=1)
    await submit(page, "Move the chips", Chips=250)
    await expect(page.get_by_role("dialog")).to_contain_text("the answer was lost")
    assert await available(player) == [1250]

    await submit(page, "Move the chips")
    await expect(page.get_by_role("dialog", name="The wallet is adjusted")).to_contain_text("+250")
    assert await available(player) == [1250]
    tabs.forgive(409)
    tabs.forgive(500)


async def test_a_reset_password_lets_the_player_in(hall, desk):
    player = await hall.player()
    page = await desk("passwords")
    await page.get_by_label("Player", exact=True).fill(player.username)
    await press(page, "Reset password")
    await submit(page, "Reset password")
    password = await page.get_by_label(f"New password for {player.username}").input_value()
    await inspect(page, "passwords")
    await hall.client().log_in(player.username, password)
    assert (await refusal_of(player.wallet())).code == "unauthorized"


async def test_an_admin_whose_own_address_is_banned_can_lift_the_ban(hall, tabs, desk):
    await hall.admin.request("POST", "/v1/admin/bans", {"address": "127.0.0.1", "minutes": 5})
    try:
        page = await desk("room")
        await expect(page.get_by_text("part of the desk cannot load")).to_be_visible()
        await press(page, "Unban IP 127.0.0.1")
        await submit(page, "Unban")
        await expect(page.get_by_text("Unbanned: IP 127.0.0.1")).to_be_visible()
        assert await hall.spectator.games()
    finally:
        await hall.admin.request("DELETE", "/v1/admin/bans/addresses/127.0.0.1")
    tabs.forgive(403)


async def test_the_desk_shows_the_last_good_backup_and_warns_of_a_skipped_one(desk, quick_hall):
    page = await desk("backups")
    await expect(page.get_by_role("heading", name="No backup yet")).to_be_visible()

    folder = BackupFolder(DataFolder(quick_hall.data))
    schedule, now = folder.schedule(), now_ms()
    with folder.scratch():
        folder.path_for(now - 3_600_000).write_bytes(bytes(12_500))
    folder.save(schedule.postponed(now, Setback(outcome="skipped", at=now, cause=MARKUP)))
    try:
        await desk("trail")
        await page.get_by_role("link", name="was skipped, because the disk has too little room").click()
        await expect(page.get_by_role("heading", name="Last good backup")).to_be_visible()
        await expect(page.get_by_role("listitem").filter(has_text=".backup")).to_contain_text("12.5 kB")
        await expect(page.get_by_text(MARKUP)).to_be_visible()
        await inspect(page, "backups")
    finally:
        folder.save(schedule)
