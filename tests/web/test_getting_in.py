"""Guests, invitations, and the desk's list of accounts."""

import re

import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press
from tests.support.hall import ADMIN_TOKEN

PASSWORD = "a long secret"


@pytest_asyncio.fixture(loop_scope="session")
async def desk(hall, tabs):
    """A blank page that is logged in to the desk. The hall is open again afterwards."""
    page = await tabs.open(None)
    await page.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
    yield page
    await hall.admin.request("PATCH", "/v1/admin/settings/hall", {"reset": ["sign_up"]})


async def sign_up(page, name):
    await page.locator("[name=username]").fill(name)
    await page.locator("[name=password]").fill(PASSWORD)
    await page.locator("[name=password]").press("Enter")


async def inspect(page, name):
    await assert_accessible(page)
    await look_over(page, name)


async def test_a_visitor_takes_a_friends_free_seat_from_one_tap_and_keeps_the_match(hall, tabs):
    ann = await hall.player()
    staked, free = await ann.open_table("tictactoe", 10), await ann.open_table("tictactoe")
    page = await tabs.open(f"#/tables/{free.id}", size="phone")
    await press(page, "Sit down")
    await press(page, "Resign")
    await press(page.get_by_role("dialog"), "Resign")
    await expect(page.get_by_role("button", name="Keep my matches")).to_be_visible()
    await inspect(page, "guest-result")

    await page.goto("/#/wallet")
    await expect(page.get_by_role("heading", name="This page needs an account.")).to_be_visible()
    await page.goto(f"/#/tables/{staked.id}")
    await press(page, "Sit down")
    await expect(page.get_by_role("dialog")).to_contain_text("Your matches as a guest come with you.")
    await sign_up(page, "stayed")
    await expect(page.locator(".purse")).to_contain_text("990")
    await page.goto("/#/history")
    await expect(page.locator(".screen")).to_contain_text(ann.username)
    await ann.move((await ann.table(staked.id)).match, "resign")
    tabs.forgive(401)  # the guest's token ends a moment before the page has the new one


async def test_the_admin_invites_a_friend_who_joins_by_the_link_once(desk, tabs):
    await desk.goto("/#/admin/invitations")
    await desk.get_by_label("By invitation").check()
    await expect(desk.get_by_text("Signing up needs a code")).to_be_visible()
    await press(desk, "Make an invitation")
    link = await desk.get_by_label("Link", exact=True).input_value()
    route, code = link[link.index("#") :], link.rpartition("/")[2]
    await expect(desk.get_by_role("img", name="QR code")).to_be_visible()
    await inspect(desk, "admin-invitation")
    await press(desk, "Close")

    friend = await tabs.open(route, size="phone", locale="es")
    await inspect(friend, "join")
    await sign_up(friend, "amiga")
    await expect(friend.locator(".purse")).to_contain_text("1000")
    await expect(friend.locator(".tile").first).to_be_visible()

    late = await tabs.open(route)
    await sign_up(late, "latecomer")
    await expect(late.locator(".problem")).to_contain_text("That sign-up code is used up.")

    await press(desk, "Make an invitation")
    second = await desk.get_by_role("dialog").locator(".desk-secret").inner_text()
    await press(desk, "Close")
    await expect(desk.locator("li", has_text=code)).to_contain_text(re.compile("1 of 1 used.*used up"))
    await inspect(desk, "admin-invitations")
    await press(desk, f"Revoke {second}")
    await press(desk.get_by_role("dialog"), "Revoke")
    await expect(desk.locator("li", has_text=second)).to_contain_text("revoked")

    await late.goto("/#/games/chess")
    await press(late, "Play a bot")
    await late.get_by_label("I am new").check()
    await late.get_by_label("Sign-up code").fill(second.lower())
    await sign_up(late, "latecomer")
    await expect(late.get_by_role("dialog")).to_contain_text("has been revoked")
    await inspect(late, "code-needed")

    await desk.get_by_label("Nobody").check()
    await expect(desk.get_by_text("Nobody can sign up")).to_be_visible()
    await press(late, "Close")
    await press(late, "Play a bot")
    await expect(late.get_by_role("dialog")).to_contain_text("closed to new players")
    await sign_up(late, "amiga")
    await expect(late.locator(".me")).to_have_accessible_name("amiga")
    tabs.forgive(403)


async def test_the_desk_finds_an_account_and_bans_it(hall, desk):
    await (guest := hall.client()).come_as_guest()
    await (await hall.player("Findable")).wallet()
    await desk.goto("/#/admin/accounts")
    await expect(desk.locator("li", has_text=guest.username)).to_contain_text("guest")
    await inspect(desk, "admin-accounts")
    await desk.get_by_label("With guests").uncheck()
    await expect(desk.locator("li", has_text=guest.username)).to_have_count(0)

    await desk.get_by_label("Search by name").fill("findab")
    await expect(desk.locator(".desk-rows li")).to_have_text([re.compile("Findable.*1,000.*Last visit")])
    await press(desk, "Ban Findable")
    await press(desk.get_by_role("dialog"), "Ban")
    await expect(desk.get_by_role("link", name="Banned")).to_be_visible()
    await hall.admin.request("DELETE", "/v1/admin/bans/players/Findable")
