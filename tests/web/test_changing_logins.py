"""What belongs to one login, or to one screen, does not reach the next."""

import asyncio

from playwright.async_api import expect

from tests.support.browser import press
from tests.support.hall import ADMIN_TOKEN, eventually

TAKE_LOGIN = """async ([username, token]) => {
  (await import("/web/shell/session.js")).session.set({ username, token });
}"""
ASK_BALANCE = """async () => {
  const { refreshWallet, wallet } = await import("/web/shell/wallet.js");
  window.balance = refreshWallet().then(() => wallet.value);
}"""
SIGN_UP = """async (username) => {
  const { post } = await import("/web/shell/api.js");
  const { changeSession } = await import("/web/shell/session.js");
  await changeSession(post("/v1/accounts", { username, password: "secret-enough" }));
}"""


async def hold_back(page, address):
    """Gives a future of the first such request, which waits until the test answers it."""
    held = asyncio.get_running_loop().create_future()
    await page.route(address, lambda route: route.continue_() if held.done() else held.set_result(route))
    return held


async def test_a_call_is_not_repeated_as_the_next_player(hall, tabs):
    ann, bob = await hall.players(2)
    page = await tabs.open("#/games/chess", ann)
    held = await hold_back(page, "**/v1/tables")
    await press(page, "Open a table and invite")
    first = await held
    await page.evaluate(TAKE_LOGIN, [bob.username, bob.token])
    tabs.forgive(502)
    await page.route("**/v1/tables", lambda route: route.fulfill(status=502))

    async with page.expect_request("**/v1/tables") as repeat:
        await first.fulfill(status=502)

    assert (await repeat.value).headers["authorization"] == f"Bearer {ann.token}"


async def test_a_dialog_and_a_late_balance_do_not_outlast_their_login(hall, tabs):
    ann, bob = await hall.players(2)
    page = await tabs.open("#/lobby", ann)
    await page.locator(".purse > *").wait_for()
    await press(page, ann.username)
    held = await hold_back(page, "**/v1/wallet")
    await page.evaluate(ASK_BALANCE)
    late = await held
    await page.evaluate("void (WebSocket.prototype.send = () => {})")  # so the next login gets no welcome

    await page.evaluate(TAKE_LOGIN, [bob.username, bob.token])
    await late.continue_()

    assert await page.evaluate("Promise.all([balance, !!document.querySelector('dialog[open]')])") == [
        None,
        False,
    ]


async def test_a_private_tournament_is_not_shown_after_a_logout(hall, tabs):
    ann = await hall.player()
    terms = {"id": "t", "name": "Ours", "game": "chess", "format": "swiss", "private": True}
    made = await ann.request("POST", "/v1/tournaments", terms)
    page = await tabs.open(f"#/tournaments/{made['id']}", ann)
    for status in (401, 404):
        tabs.forgive(status)

    await press(page, ann.username)
    await press(page, "Log out")

    await expect(page.locator(".notice").get_by_role("button", name="Log in")).to_be_visible()


async def test_a_logout_is_not_told_as_the_end_of_a_ban(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/wallet", ann)
    tabs.forgive(403)
    ban = {"player": ann.username, "minutes": 5, "account_only": True}
    await hall.admin.request("POST", "/v1/admin/bans", ban)
    await expect(page.locator(".ban")).to_be_visible()

    await press(page, ann.username)
    await press(page, "Log out")

    await expect(page.locator(".ban")).to_be_hidden()
    assert not await page.locator(".toast", has_text="play again").all_text_contents()


async def test_the_desks_texts_do_not_undo_the_accounts_language(hall, tabs):
    ann = await hall.player()
    await ann.request("PATCH", "/v1/profile", {"language": "es"})
    page = await tabs.open(None, ann)
    await page.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
    profile = await hold_back(page, "**/v1/profile")
    english = await hold_back(page, lambda url: url.endswith("lang=en&desk=true"))
    await page.goto("/#/admin/trail")
    await english
    async with page.expect_request_finished(lambda request: request.url.endswith("/v1/profile")):
        await (await profile).continue_()
    await page.evaluate("fetch('v1/texts?lang=es').then((answer) => answer.ok)")

    async with page.expect_request_finished(lambda request: "lang=en" in request.url):
        await (await english).continue_()

    await expect(page.locator("html[lang=es] .desk")).to_be_visible()
    assert (await ann.request("GET", "/v1/profile"))["language"] == "es"


async def test_a_late_answer_to_leaving_a_table_takes_nobody_from_the_next_screen(hall, tabs):
    ann = await hall.player()
    table = await ann.open_table("chess")
    page = await tabs.open(f"#/tables/{table.id}", ann)
    held = await hold_back(page, "**/leave")
    leave = await page.locator(".waiting").get_by_role("button", name="Close").element_handle()
    await leave.click()
    await page.get_by_role("link", name="My games").click()
    await page.locator(".my-games").wait_for()

    await (await held).continue_()

    await eventually(lambda: leave.evaluate("(button) => !button.ariaBusy"))
    assert await page.evaluate("location.hash") == "#/mine"


async def test_a_guests_sign_up_logs_no_other_tab_out(hall, tabs):
    guest = hall.client()
    await guest.come_as_guest()
    page = await tabs.open("#/", guest)
    other = await page.context.new_page()
    await other.goto("/#/mine")
    await other.locator(".my-games").wait_for()
    name = f"two{guest.username[-6:]}"
    tabs.forgive(401)

    await page.evaluate(SIGN_UP, name)

    await expect(other.locator(".me")).to_have_accessible_name(name)
    assert not await other.locator(".toast").all_text_contents()


async def test_a_line_is_not_offered_to_a_player_who_is_in_it(hall, tabs):
    ann = await hall.player()
    await ann.request("POST", "/v1/tickets", {"id": "t", "game": "gomoku", "stake": 7})
    page = await tabs.open(None, ann)
    mine = await hold_back(page, "**/v1/lobby/mine")
    await page.goto("/#/lobby?game=gomoku")
    line = page.locator('[data-part="queues"] li')
    await expect(line).to_contain_text("1 in line")
    await (await mine).continue_()
    await page.locator(".calls li").wait_for()
    assert await line.get_by_role("button").count() == 0
    await press(page.locator(".calls"), "Cancel")
    await expect(line).to_have_count(0)
