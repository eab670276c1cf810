import asyncio
import re

from playwright.async_api import expect

from stakehall.engine.module_config import VOICES
from stakehall.texts.template import fill
from tests.support.browser import assert_accessible, click_square, look_over


async def test_the_front_page_shows_every_game_in_under_130_kb_and_one_script(hall, tabs):
    page = await tabs.open()
    await expect(page.locator(".tile")).to_have_count(len(await hall.spectator.games()))
    await page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    loaded = await page.evaluate(
        "performance.getEntries().map((each) => [each.name, each.transferSize ?? 0])"
    )
    assert 0 < sum(size for name, size in loaded if "/v1/tournaments" not in name) < 130_000
    assert {name.rpartition("/")[2] for name, _ in loaded if name.endswith(".js")} <= {"start.js"}
    assert len([name for name, _ in loaded if "/v1/texts" in name]) == 1, "the preload was not used"
    await look_over(page, "front")
    await assert_accessible(page)


async def test_a_newcomer_plays_a_bot_from_one_tap_and_signs_up_in_mid_match(tabs):
    page = await tabs.open("#/games/four_in_a_row", reduced_motion="no-preference")
    await look_over(page, "game")
    await assert_accessible(page)
    await page.get_by_role("button", name="Play a bot").click()
    await click_square(page, "c6")
    await expect(page.locator(".log")).to_contain_text(re.compile(r"Guest~\d{6} drops a piece on c"))
    await expect(page.locator(".purse")).to_be_hidden()
    await page.locator(".me").click()
    await look_over(page, "guest-menu")
    await page.get_by_role("button", name="Create account").click()
    await page.get_by_label("Name", exact=True).fill("newcomer")
    await page.get_by_label("Password", exact=True).fill("a long secret")
    await look_over(page, "register")
    await page.get_by_role("button", name="Create account").click()
    await expect(page.locator(".log")).to_contain_text("newcomer drops a piece on c")
    await click_square(page, "d6")
    await expect(page.locator(".log")).to_contain_text("newcomer drops a piece on d")
    await expect(page.locator(".purse")).to_contain_text("1,000")
    tabs.forgive(401)  # the guest's token ends a moment before the page has the new one


async def test_a_friend_joins_by_the_link_and_the_winner_is_paid(hall, tabs):
    ann, bob = await hall.players(2)
    host = await tabs.open("#/games/tictactoe", ann)
    await host.get_by_label("Stake in chips").fill("100")
    await host.get_by_role("button", name="Open a table").click()
    link = await host.get_by_label("Link", exact=True).input_value()
    await look_over(host, "table")
    guest = await tabs.open(link[link.index("#") :], bob)
    await guest.get_by_role("button", name="Sit down").click()
    await guest.get_by_role("button", name="Resign").click()
    await guest.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await expect(host.locator(".result")).to_contain_text(re.compile("You win.*190.*Fee 10"))
    await expect(host.locator(".purse")).to_contain_text("1,090")
    await look_over(host, "result")


async def test_the_language_and_theme_are_remembered_and_a_refusal_is_in_words(hall, tabs):
    page = await tabs.open("#/games/uno", await hall.player())
    await page.get_by_role("button", name="Theme and language").click()
    await page.get_by_label("Claret").check()
    await page.get_by_label("Español").click()
    await expect(page.locator("html")).to_have_attribute("lang", "es")
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("data-theme", "claret")
    await page.get_by_label("Apuesta en fichas").fill("5000")
    await page.get_by_role("button", name="Abrir mesa").click()
    await expect(page.locator(".toast")).to_have_text("No tienes fichas suficientes.")
    tabs.forgive(409)


async def test_the_page_has_every_voice_and_fills_texts_as_the_hall_does(tabs):
    page = await tabs.open("#/nowhere")
    assert await page.evaluate("import('/web/shell/sound.js').then((m) => Object.keys(m.VOICES))") == [
        *VOICES
    ]
    text = "{a:player} {b:card} {c:time} {d:word} {b|one|many} {e|one|many} {f} {absent}"
    values = dict(a=[0, 1], b=["Ts", "ah"], c=[1500, 120_000, 0], d={"word": "{e}!", "e": 3}, e=1, f="{a}")
    script = "async (given) => (await import('/web/shell/template.js')).fill(...given, (word) => word)"
    assert await page.evaluate(script, [text, values, ["ann"]]) == fill(text, values, ["ann"], str)


async def test_a_screen_that_was_left_takes_no_taps_while_the_next_one_loads(tabs):
    page, held = await tabs.open("#/games/checkers"), asyncio.Queue()
    await page.route("**/packs/screens.js", held.put)
    await page.goto("/#/lobby")
    request = await held.get()
    await expect(page.locator(".screen[inert]")).to_contain_text("Checkers")

    await request.continue_()
    await expect(page.locator(".screen:not([inert]) h1")).to_have_text("Lobby")
