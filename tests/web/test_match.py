from playwright.async_api import expect

from tests.support.browser import assert_accessible, click_square, look_over
from tests.support.hall import play_out


async def test_a_move_by_keyboard_reaches_a_spectator_and_outlasts_a_reload(hall, tabs):
    match, mover = await hall.match_and_mover()
    page, spectator = await tabs.open(f"#/matches/{match}", mover), await tabs.open(f"#/matches/{match}")
    await expect(page).to_have_title("● Your move · Four in a Row · Stakehall")
    await page.locator('[data-square="a1"]').press("ArrowRight")
    await page.keyboard.press("Enter")
    await expect(spectator.get_by_label(f"b1, {mover.username}")).to_be_disabled()
    await page.reload()
    await expect(page.locator(".log li")).to_have_text([f"{mover.username} drops a piece on b1."])


async def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(hall, tabs):
    match, mover = await hall.match_and_mover()
    page, acks = await tabs.open(None, mover), []

    def lose_the_first_answer(wire):
        async def pass_on(frame):
            acks.extend([frame] * ('"ack"' in frame))
            if '"ack"' in frame and len(acks) == 1:
                await wire.close()
            else:
                wire.send(frame)

        wire.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/v1/ws", lose_the_first_answer)
    await page.goto(f"/#/matches/{match}")
    await click_square(page, "d3")
    await page.locator('.board:not([aria-busy]) [data-square="d1"] .piece').wait_for()
    assert len(acks) == 2
    assert (await mover.match(match)).moves == 1


async def test_a_match_is_played_in_spanish_and_its_moves_are_saved(hall, tabs):
    match, players = await hall.match("chess")
    white = players[(await hall.spectator.match(match)).to_act[0]]
    page = await tabs.open(f"#/matches/{match}", white, "phone", locale="es-AR")
    await expect(page).to_have_title("● Te toca · Ajedrez · Stakehall")
    for square in ("e2", "e4"):
        await click_square(page, square)
    await expect(page.locator('[data-square="e4"]')).to_have_accessible_name("e4, peón blanco")
    await page.get_by_role("button", name="Abandonar").click()
    await page.evaluate("scrollTo(0, document.body.scrollHeight)")
    await page.get_by_role("dialog").get_by_role("button", name="Abandonar").click()
    await expect(page.locator(".result h2")).to_contain_text("Gana ")
    await expect(page.locator(".result h2")).to_be_in_viewport()
    await look_over(page, "spanish")
    await page.get_by_role("button", name="Comprobar y descargar").click()
    async with page.expect_download() as saving:
        await page.get_by_role("button", name="Descargar PGN").click()
    saved = await saving.value
    assert saved.suggested_filename == f"{match}.pgn"
    assert "1. e4" in (await saved.path()).read_text()


async def test_a_replay_steps_scrubs_and_plays_from_its_link(hall, tabs):
    match, players = await hall.match()
    last, _ = await play_out(match, players)
    page = await tabs.open(f"#/matches/{match}/replay?step=3")
    await expect(page.locator(".piece")).to_have_count(3)
    await page.get_by_label("Step back").click()
    await expect(page.locator(".piece")).to_have_count(2)
    await page.get_by_role("slider").fill(str(last.moves - 1))
    await look_over(page, "replay")
    await page.get_by_label("Play", exact=True).click()
    await expect(page.locator(".result")).to_contain_text("Four in a line")
    await assert_accessible(page)
