"""Flags at the desk, and provisional ratings."""

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press
from tests.support.hall import ADMIN_TOKEN
from tests.support.lobby import beat

GAME = "gomoku"


async def test_a_farm_shows_at_the_desk_and_one_step_takes_it_off_the_board(hall, tabs):
    farmer, *throwaways = await hall.players(6)
    matches = [await beat(farmer, each, GAME, stake=100) for each in throwaways]
    board = await tabs.open(f"#/leaderboards/{GAME}", farmer)
    await expect(board.locator("tr[data-mine] [data-provisional]")).to_contain_text("?")
    await expect(board.get_by_text("A rating with ? is provisional")).to_be_visible()
    await look_over(board, "provisional")

    page = await tabs.open(None)
    await page.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
    await page.goto("/#/admin/passwords")
    await page.locator(".desk-count:not(:empty)").click()
    new, quick = (
        page.get_by_role("region", name=f"{farmer.username}: {kind}")
        for kind in ("Wins from new accounts", "Quick resignations")
    )
    await new.get_by_text("5 matches or hands").click()
    await expect(new.locator(f'a[href="#/matches/{matches[0]}"]')).to_be_visible()
    await assert_accessible(page)
    await look_over(page, "admin-flags")

    await press(quick, "Dismiss")
    await press(page.get_by_role("dialog"), "Dismiss")
    await expect(quick).to_have_count(0)
    await press(new, "Reverse 5")
    await page.get_by_label("Reason", exact=True).fill("farming")
    await look_over(page, "admin-flags-reverse")
    await press(page.get_by_role("dialog"), "Reverse")
    await expect(page.get_by_role("dialog", name="The matches are reversed")).to_contain_text(
        f"{farmer.username}\u2212450"
    )
    await look_over(page, "admin-flags-receipt")
    await expect(new).to_have_count(0)

    await expect(board.locator(".purse")).to_have_text("1,000 chips")
    await board.reload()
    await expect(board.get_by_role("heading", name="Leaderboards")).to_be_visible()
    await expect(board.locator("tr[data-mine]")).to_have_count(0)
