"""What a player is told when a request or its answer is lost is how it ends."""

from contextlib import suppress

from playwright.async_api import expect

from stakehall.client import Refusal
from tests.support.browser import press
from tests.support.hall import eventually


async def lose_first_answer(page, tabs, path):
    """The hall carries the request out, and the page never hears."""

    async def lose(route):
        await route.fetch()
        await route.fulfill(status=502, body="Bad Gateway")

    await page.route(f"**{path}", lose, times=1)
    tabs.forgive(502)


async def test_a_logout_that_does_not_get_through_ends_the_token_later(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/", ann)
    await page.route("**/tokens/current", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    await press(page, ann.username)
    tabs.forgive(401)  # the logout may overtake a request
    await press(page, "Log out")
    await expect(page.locator(".toast")).to_contain_text("as soon as this browser reaches it")
    assert await ann.wallet()
    await page.unroute("**/tokens/current")
    await page.reload()

    async def is_revoked():
        with suppress(Refusal):
            return not await ann.wallet()
        return True

    await eventually(is_revoked)
    tabs.forgive(502)


async def test_a_sign_up_and_a_change_of_password_survive_a_lost_answer(hall, tabs):
    page = await tabs.open("#/profile")
    await lose_first_answer(page, tabs, "/v1/accounts")
    await press(page.locator(".notice"), "Log in")
    await page.get_by_label("I am new").check()
    await page.get_by_label("Name", exact=True).fill("unanswered")
    await page.get_by_label("Password", exact=True).fill("the old secret")
    await press(page, "Create account")
    await expect(page.get_by_role("dialog")).to_contain_text("The hall is not answering")
    await press(page, "Create account")

    tabs.forgive(401)  # the change of password may overtake a request
    await lose_first_answer(page, tabs, "/v1/profile/password")
    await page.get_by_label("Current password").fill("the old secret")
    await page.get_by_label("New password").fill("the new secret")
    await press(page, "Change password")
    await expect(page.locator(".toast")).to_have_text("Your password is changed.")
    await hall.client().log_in("unanswered", "the new secret")
    tabs.forgive(409)


async def test_playing_a_bot_is_one_call_that_leaves_no_table_open(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/games/tictactoe", ann)
    await page.route("**/bots", lambda route: route.abort())
    await lose_first_answer(page, tabs, "/v1/tables")
    await press(page, "Play a bot")
    await page.locator(".board[data-version]").wait_for()
    own = await ann.engagements()
    assert (own.tables, len(own.matches)) == ([], 1)


async def test_a_top_up_whose_answer_is_lost_is_shown_as_given(hall, tabs):
    match, (ann, _) = await hall.match(stake=1000)
    await ann.move(match, "resign")
    page = await tabs.open("#/wallet", ann)
    await lose_first_answer(page, tabs, "/v1/wallet/top-up")
    await press(page, "Claim 200 chips")
    await expect(page.locator(".purse")).to_have_text("200 chips")
    await expect(page.locator(".toast.refusal")).to_have_count(0)
    tabs.forgive(409)
