"""A member's own data, on the page."""

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press
from tests.support.hall import ADMIN_TOKEN, refusal_of, start_match
from tests.support.phone import PHONE


async def test_a_player_is_muted_from_the_chat_and_blocked_from_their_page(hall, tabs):
    ann, bob = await hall.players(2)
    match = await start_match([ann, bob], stake=0)
    await bob.say(match, "noise")
    await ann.say(match, "hush")
    page = await tabs.open(f"#/matches/{match}", ann)
    await press(page.locator(".chat"), bob.username)
    await look_over(page, "mute")
    await press(page, "Mute chat")
    await expect(page.locator(".chat li")).to_have_text([f"{ann.username} hush"])

    await page.goto(f"/#/players/{bob.username}")
    await press(page, "Block invitations")
    await expect(page.get_by_role("button", name="Unblock")).to_be_visible()
    await look_over(page, "blocked")
    assert (await refusal_of(bob.open_table("chess", invite=[ann.username]))).code == "forbidden"

    await page.goto("/#/profile")
    await press(page.locator(".panel", has_text="Blocked and muted"), "Unmute")
    await expect(page.get_by_role("button", name="Unmute")).to_have_count(0)
    await assert_accessible(page)
    assert await ann.blocks() == {"blocked": [bob.username], "muted": []}


async def test_another_device_takes_a_new_name_and_a_rival_sees_a_former_player(hall, tabs):
    ann, bob = await hall.players(2)
    await ann.move(await start_match([ann, bob]), "resign")
    page = await tabs.open("#/profile", ann, viewport=PHONE)
    for status in (401, 404):  # the new name and the erasure may overtake a request
        tabs.forgive(status)
    await ann.rename(f"{ann.username}-new")
    await expect(page.locator("h1")).to_have_text(ann.username)

    await ann.erase()

    await expect(page.locator(".toast")).to_have_text("The account is erased.")
    rival = await tabs.open(f"#/players/{bob.username}", bob, locale="es")
    await expect(rival.locator(".past li")).to_contain_text("con Exjugador ")
    await expect(rival.locator('.past a[href*="/players/"]')).to_have_count(0)


async def test_a_guest_erases_with_no_password_and_the_admin_erases_at_the_desk(hall, tabs):
    ann, guest = await hall.player(), hall.client()
    await guest.come_as_guest()
    page = await tabs.open("#/profile", guest, viewport=PHONE, locale="es")
    await press(page, "Borrar mi cuenta")
    await look_over(page, "erase-guest")
    await press(page, "Sí, borrar")
    await expect(page.locator(".toast")).to_have_text("La cuenta está borrada.")

    desk = await tabs.open(None, viewport=PHONE)
    await desk.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
    await desk.goto(f"/#/admin/accounts?search={ann.username}")
    await desk.get_by_role("link", name=ann.username, exact=True).wait_for()
    await look_over(desk, "desk-erase")
    await press(desk, f"Erase {ann.username}")
    await press(desk, "Erase for good")
    await expect(desk.get_by_role("link", name=ann.username, exact=True)).to_have_count(0)
    for client in (ann, guest):
        assert (await refusal_of(client.wallet())).facts["cause"] == "erased"
    tabs.forgive(401)
