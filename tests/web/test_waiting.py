"""What the page shows and offers before a match starts."""

import re

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press
from tests.support.hall import start_match

A_MATCH = re.compile("#/matches/")


async def test_a_table_shows_new_terms_and_seats_nobody_on_the_old(hall, tabs):
    address, ann = "/v1/admin/standing-tables/dearer", await hall.player()
    await hall.admin.request("PUT", address, {"game": "chess", "stake": 10})
    live, deaf = await tabs.open("#/tables/standing-dearer"), await tabs.open(None, ann)
    await deaf.route_web_socket("**/v1/ws", lambda _: None)
    await deaf.goto("/#/tables/standing-dearer")
    await expect(deaf.locator(".game-title")).to_contain_text("10 chips")
    await hall.admin.request("PUT", address, {"game": "reversi", "stake": 400})

    await press(deaf, "Sit down")
    for page in (live, deaf):
        await expect(page.locator(".game-title")).to_have_text(re.compile("Reversi.*400 chips"))
        await expect(page.locator(".toast")).to_contain_text("The terms of this table have changed")
    assert (await ann.table("standing-dearer")).players == ()
    await press(deaf, "Sit down")
    await expect(live.locator(".chairs")).to_contain_text(ann.username)
    await hall.admin.request("DELETE", address)
    await expect(live.locator(".waiting-felt")).to_contain_text("The admin has removed it")
    tabs.forgive(409)


async def test_a_challenge_keeps_its_target_and_opens_the_other_seats(hall, tabs):
    ann, bob, cat = await hall.players(3)
    host = await tabs.open(f"#/games/ludo?invite={bob.username}", ann)
    await expect(host.locator(".start button")).to_have_text(["Open a table and invite"])
    await look_over(host, "challenge")
    await host.get_by_role("radio", name="4", exact=True).check()
    await press(host, "Open a table and invite")
    await expect(host.locator(".waiting")).to_contain_text("This link works only on this computer")
    table = host.url.rpartition("/")[2]
    await press(await tabs.open(f"#/tables/{table}", cat), "Sit down")
    await bob.join(table)
    await expect(host.locator(".waiting h2")).to_have_text("Everyone invited has answered")
    await look_over(host, "ready")
    await assert_accessible(host)
    await press(host, "Start now")
    await expect(host).to_have_url(A_MATCH)


async def test_a_rematch_that_one_declines_is_offered_to_start_with_the_rest(hall, tabs):
    ann, bob, cat = players = await hall.players(3)
    match = await start_match(players, "ludo")
    for player in (bob, cat):
        await player.move(match, "resign")
    page = await tabs.open(f"#/matches/{match}", ann)
    await press(page, "Rematch")
    await expect(page.get_by_role("button", name="Rematch offered")).to_be_visible()
    await cat.decline((await bob.rematch(match)).id)
    await expect(page.locator(".calls")).to_contain_text("everyone invited has answered")
    await look_over(page, "rematch-ready")
    await press(page.locator(".calls"), "Start now")
    await expect(page).not_to_have_url(re.compile(match))


async def test_refusals_give_their_cause_in_the_players_language(hall, tabs):
    page = await tabs.open("#/games/chess", locale="es")
    await page.get_by_label("Apuesta en fichas").fill("2.5")
    await press(page, "Partida rápida")
    await expect(page.locator(".start .problem")).to_have_text("Escribe un número entero.")
    await page.get_by_label("Apuesta en fichas").fill("10")
    await page.get_by_label("Reservar los asientos").fill("nadie")
    await expect(page.get_by_role("button", name="Partida rápida")).to_be_disabled()
    await press(page, "Abrir mesa e invitar")
    await page.get_by_label("Nombre", exact=True).fill("María")
    await page.get_by_label("Contraseña", exact=True).fill("un secreto")
    await press(page, "Crear cuenta")
    await expect(page.get_by_role("dialog")).to_contain_text("sin tildes ni ñ")
    await look_over(page, "bad-name")
    await page.get_by_label("Nombre", exact=True).fill(" Marisol ")
    await press(page, "Crear cuenta")
    await expect(page.locator(".toast")).to_contain_text("No hay ningún jugador llamado nadie")
    await expect(page.locator(".me")).to_have_accessible_name("Marisol")
    tabs.forgive(404)


async def test_the_language_follows_the_account(hall, tabs):
    ann = await hall.player()
    page = await tabs.open("#/", ann)
    await press(page, "Theme and language")
    async with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        await page.get_by_label("Español").click()
    await expect((await tabs.open("#/", ann)).locator("html")).to_have_attribute("lang", "es")
