import re

from playwright.async_api import expect

from tests.support.browser import assert_accessible, click_square, look_over, press
from tests.support.hall import start_match

A_MATCH = re.compile("#/matches/")
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
LISTEN = """() => {
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { window.rang = true; start.call(this, at); };
}"""


async def test_two_people_meet_in_the_lobby_chat_and_play_a_rematch(hall, tabs):
    ann, bob = await hall.players(2)
    await ann.request("PATCH", "/v1/profile", {"avatar": "fox", "country": "AR"})
    guest, host = await tabs.open("#/lobby", bob), await tabs.open("#/games/tictactoe", ann)
    await host.get_by_label("Stake in chips").fill("10")
    await press(host, "Open a table and invite")
    row = guest.locator('[data-part="tables"] li', has_text=ann.username)
    await expect(row).to_contain_text("10 chips")
    await host.get_by_role("link", name="Leaderboards").click()
    await expect(host.locator(".calls")).to_contain_text("waiting for 1 more")
    await press(row, "Sit down")
    await expect(host).to_have_url(A_MATCH)
    await expect(guest.locator('.seat [data-initial="🦊"]')).to_have_attribute("data-flag", "🇦🇷")

    await host.get_by_label("Message").fill(MARKUP)
    await press(host, "Emoji")
    await look_over(host, "chat")
    await assert_accessible(host)
    for key in ("ArrowRight", "Enter", "Enter"):
        await host.keyboard.press(key)
    await expect(guest.locator(".chat li")).to_have_text([f"{ann.username} {MARKUP}😂"])

    first = host.url
    await bob.move(first.rpartition("/")[2], "resign")
    await press(host, "Rematch")
    await expect(guest.locator(".calls")).to_contain_text(f"{ann.username} offers a rematch")
    await look_over(guest, "rematch")
    await press(guest, "Accept rematch")
    await expect(host).not_to_have_url(first)
    await expect(guest).to_have_url(host.url)
    await expect(host.get_by_role("button", name="Resign")).to_be_visible()


async def test_an_invitation_is_told_declined_and_accepted(hall, tabs):
    ann, bob = await hall.players(2)
    guest, host = await tabs.open("#/", bob), await tabs.open(f"#/players/{bob.username}", ann)
    await press(host, "Challenge")
    await host.get_by_role("link", name="Four in a Row").click()
    await press(host, "Open a table and invite")
    await expect(guest).to_have_title(re.compile(f"● {ann.username} invites you to Four in a Row"))
    await look_over(guest, "invited")
    await assert_accessible(guest)
    await press(guest, "Decline")
    await expect(host.locator(".toast")).to_have_text(f"{bob.username} has declined.")
    await expect(host.locator(".waiting h2")).to_have_text("This table has closed")

    await ann.open_table("four_in_a_row", invite=[bob.username])
    await press(guest, "Accept")
    await expect(host).to_have_url(A_MATCH)
    await expect(guest).to_have_url(host.url)


async def test_a_quick_match_is_cancelled_and_then_found_from_the_lobby(hall, tabs):
    ann, bob = await hall.players(2)
    first, second = await tabs.open("#/games/four_in_a_row", ann), await tabs.open("#/lobby", bob)
    line = second.locator('[data-part="queues"] li')
    await press(first, "Quick match")
    await expect(line).to_contain_text("1 in line")
    await look_over(first, "queued")
    await press(first.locator(".calls"), "Cancel")
    await expect(line).to_have_count(0)
    await press(first, "Quick match")
    await press(line, "Play")
    await expect(first).to_have_url(A_MATCH)
    await expect(second).to_have_url(first.url)


async def test_the_first_at_a_standing_table_adds_a_bot_and_starts_early(hall, tabs):
    address, terms = "/v1/admin/standing-tables/dice-night", {"game": "liars_dice", "stake": 0, "seats": 4}
    await hall.admin.request("PUT", address, terms)
    page, onlooker = await tabs.open("#/lobby", await hall.player()), await tabs.open("#/lobby")
    await press(page.locator("li", has_text="dice-night"), "Sit down")
    await press(page, "Add a bot")
    row = onlooker.locator("li", has_text="dice-night")
    await expect(row.get_by_role("img")).to_have_accessible_name("2 of 4 seats taken")
    await look_over(onlooker, "lobby")
    await assert_accessible(onlooker)
    await press(page, "Start now")
    await expect(page).to_have_url(A_MATCH)
    await row.get_by_role("link", name="Watch").click()
    await expect(onlooker.get_by_text("Only seated players can write here.")).to_be_visible()
    await hall.admin.request("DELETE", address)


async def test_every_screen_says_where_it_is_the_players_move(hall, tabs):
    players = await hall.players(2)
    page = await tabs.open("#/wallet", players[0])
    match = await start_match(players)
    await expect(page).to_have_url(A_MATCH)
    if (await players[0].match(match)).legal:
        await click_square(page, "d1")
        await expect(page.locator(".piece")).to_have_count(1)
    await page.get_by_role("link", name="Lobby").click()
    await expect(page.locator(".calls")).to_contain_text("Your match of Four in a Row is in play")
    await page.evaluate(LISTEN)
    await players[1].move(match, (await players[1].match(match)).legal[0])
    await expect(page).to_have_title("● Your move in Four in a Row · Lobby · Stakehall")
    assert await page.evaluate("window.rang")
    await look_over(page, "your-move")
    await page.reload()
    await page.get_by_role("link", name="Go to the match").click()
    await expect(page).to_have_title("● Your move · Four in a Row · Stakehall")

    second = await start_match(players, "tictactoe")
    await expect(page.locator(f'.calls a[href$="{second}"]')).to_be_visible()
    assert page.url.endswith(match)


async def test_a_board_stays_above_the_fold_under_the_bar_of_calls(hall, tabs):
    match, players = await hall.match("chess")
    await start_match(players, "reversi")
    page = await tabs.open(f"#/matches/{match}", players[0])
    await expect(page.locator(".calls li").first).to_be_visible()
    await expect(page.locator(".square").last).to_be_in_viewport(ratio=1)
