"""The shuffle on the page. Tables here are played over days, so that no reveal races a time-out."""

import secrets

import pytest_asyncio
from playwright.async_api import expect

from stakehall.engine.shuffle import hash_of
from tests.support.browser import NETWORK_HOST, Tabs, assert_accessible, click_action, look_over, press
from tests.support.hall import eventually
from tests.support.served_rooms import new_room, until

OVER_DAYS = {"game": "dice_duel", "stake": 10, "options": {"turn_time": "1h"}}


@pytest_asyncio.fixture(loop_scope="session")
async def plain_tabs(tabs, browser, quick_hall):
    """Pages that are no secure context, as on a home network."""
    opened = Tabs(browser, quick_hall.url.replace("127.0.0.1", NETWORK_HOST))
    yield opened
    errors = list(opened.errors)
    await opened.close()
    assert not errors


async def until_awaiting(player, match, seats):
    async def is_so():
        return (await player.request("GET", f"/v1/matches/{match}"))["shuffle"]["awaiting"] == seats

    await eventually(is_so)


async def first_line(page):
    await press(page, "Check and download")
    return page.locator("dialog p").first


async def test_a_deal_is_proven_with_nothing_asked_and_a_call_off_is_reported(hall, plain_tabs):
    (ann, bob), secret = await hall.players(2), secrets.token_hex(32)
    table = await bob.request("POST", "/v1/tables", {**OVER_DAYS, "pledge": hash_of(secret)})
    page = await plain_tabs.open(f"#/tables/{table['id']}", ann)
    assert await page.evaluate("typeof crypto.subtle") == "undefined"
    await press(page, "Sit down")
    await expect(page.locator(".shuffling")).to_contain_text(f"Waiting for {bob.username}.")
    match = (await bob.table(table["id"])).match
    await page.reload()
    await expect(page.locator(".deal-standing")).to_have_attribute("data-standing", "own")
    await look_over(page, "shuffling")
    await assert_accessible(page)
    phone = await plain_tabs.open(f"#/matches/{match}", ann, "phone")
    await expect(phone.locator(".deal-standing")).to_contain_text("is not in this browser")

    await bob.move(match, f"reveal {secret}")
    await page.locator(".board:not([data-undealt]) .die").first.wait_for()
    await bob.move(match, "resign")
    await expect(await first_line(page)).to_contain_text("Proven: the hall did not choose")
    await expect(page.get_by_role("dialog")).to_contain_text("The hall still knows the cards")
    await page.get_by_text("Check it yourself").click()
    await expect(page.locator("dialog code")).to_contain_text("--pledge")
    await look_over(page, "proven")
    await assert_accessible(page)
    await page.keyboard.press("Escape")
    await expect(await first_line(phone)).to_contain_text("This browser has no note of the shuffle")

    # The next match opens while no page of Ann's runs. She comes back to another screen.
    await press(page, "Rematch")
    await page.get_by_role("button", name="Rematch offered").wait_for()
    await page.goto("about:blank")
    rematch = (await bob.request("POST", f"/v1/matches/{match}/rematch"))["match"]
    seat = (await bob.match(rematch)).players.index(ann.username)
    await until_awaiting(bob, rematch, [seat])
    await page.goto("/#/wallet")
    await until_awaiting(bob, rematch, [])
    await page.goto("about:blank")
    await hall.admin.request("POST", f"/v1/admin/matches/{rematch}/call-off", {"reason": "a bad deal"})
    await page.goto("/#/wallet")
    warning = page.locator('[data-warning="deal"]')
    await expect(warning).to_contain_text("Dice Duel: The match was called off after you revealed")
    await look_over(page, "called-off")
    await warning.get_by_role("button").click()
    await expect(warning).to_have_count(0)


async def test_a_table_a_ticket_and_a_seat_in_the_room_each_carry_a_pledge(hall, tabs):
    ann, room = await hall.player(), await new_room(hall)
    page = await tabs.open("#/games/twenty_one", ann)
    await press(page, "Quick match")
    await expect(page.locator(".calls")).to_contain_text("Twenty-One")
    await press(page, "Open a table and invite")
    await page.locator(".waiting").wait_for()
    await page.goto(f"/#{room}")
    await click_action(page, "sit")
    seated = await until(ann, lambda seen: seen.seat is not None, room)
    mine = await ann.engagements()
    await ann.cancel_ticket(mine.tickets[0].id)
    await ann.leave(mine.tables[0].id)
    assert len({mine.tickets[0].pledge, *mine.tables[0].pledges, seated.view["own"]["pledge"]} - {None}) == 3
