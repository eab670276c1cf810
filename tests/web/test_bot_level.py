"""Choosing how well the bots play."""

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press


async def test_a_level_is_chosen_shown_in_the_bots_name_and_remembered(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/games/tictactoe", ann)
    await expect(page.get_by_role("radio", name="Normal")).to_be_checked()
    await page.get_by_role("radio", name="Hard").check()
    await look_over(page, "bot-level")
    await press(page, "Play a bot")
    await expect(page.locator(".screen")).to_contain_text("(hard bot)")
    await look_over(page, "hard-bot")

    await page.goto("/#/games/reversi")
    await expect(page.get_by_role("radio", name="Hard")).to_be_checked()
    await page.goto("/#/games/dice_duel")
    await expect(page.get_by_role("heading", name="Dice Duel")).to_be_visible()
    await expect(page.get_by_role("radio", name="Hard")).to_have_count(0)
    await press(page, "Play a bot")
    await expect(page.locator(".screen")).to_contain_text("(bot)")


async def test_a_host_adds_bots_of_different_levels(hall, tabs):
    ann = await hall.player()
    table = await ann.open_table("hot_potato", seats=4)
    page = await tabs.open(f"#/tables/{table.id}", ann, locale="es")
    for level in "Fácil", "Difícil":
        await page.get_by_role("radio", name=level, exact=True).check()
        await press(page, "Añadir un bot")
        await expect(page.locator(".chairs")).to_contain_text(f"(bot {level.lower()})")
    await look_over(page, "bot-levels-at-a-table")
    await assert_accessible(page)
