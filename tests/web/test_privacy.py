import re

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.hall import ADMIN_TOKEN, start_match

A_MATCH = re.compile("#/matches/")
PASSWORD = "a long secret"


async def log_in(page, name):
    await press(page.locator(".notice"), "Log in")
    await page.get_by_label("Name", exact=True).fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")


async def at_the_desk(tabs, route, player=None):
    page = await tabs.open(None, player)
    await page.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
    await page.goto(f"/{route}")
    return page


async def test_an_invited_duel_is_private_and_its_link_lets_a_stranger_watch(hall, tabs):
    ann, bob = await hall.players(2)
    host = await tabs.open("#/games/tictactoe", ann, "phone")
    await expect(host.get_by_label("Anyone")).to_be_checked()
    await host.get_by_label("Keep the seats for").fill(bob.username)
    await expect(host.get_by_label("Only the players")).to_be_checked()
    await host.get_by_label("Only the players").scroll_into_view_if_needed()
    await look_over(host, "private-terms")
    await assert_accessible(host)
    await press(host, "Open a table and invite")
    await expect(host.locator(".game-title")).to_contain_text("Private")
    match = (await bob.join(host.url.rpartition("/")[2])).match
    await expect(host.locator(".room-title")).to_contain_text("Private")
    await bob.say(match, "between us")

    tabs.forgive(404)
    stranger = await tabs.open(f"#/matches/{match}")
    await expect(stranger.locator(".notice")).to_contain_text("There is no such match, or it is private")
    await press(host, "Share")
    await expect(host.get_by_label("Link", exact=True)).to_have_value(
        first := (await ann.watch_link(match)).url
    )
    await press(host, "Replace the link")
    await expect(host.get_by_label("Link", exact=True)).not_to_have_value(first)
    link = await host.get_by_label("Link", exact=True).input_value()
    await look_over(host, "private-share")
    assert link == (await ann.watch_link(match)).url
    await stranger.goto(link)
    await expect(stranger.locator(".chat li")).to_have_text([f"{bob.username} between us"])

    await host.goto(link)  # a player who follows it keeps their seat
    await expect(host.get_by_role("button", name="Resign")).to_be_visible()
    await shown(stranger, (await bob.move(match, "resign")).version)
    await stranger.get_by_role("link", name="Replay").click()
    await stranger.reload()
    await press(stranger, "Link to this step")
    assert await stranger.get_by_label("Link", exact=True).input_value() == f"{link}&step=0".replace(
        "?", "/replay?"
    )


async def test_a_host_who_chooses_anyone_keeps_an_invited_table_public(hall, tabs):
    ann, bob = await hall.players(2)
    host = await tabs.open(f"#/games/tictactoe?invite={bob.username}", ann)
    await host.get_by_text("Anyone", exact=True).click()
    await host.get_by_label("Keep the seats for").press_sequentially(" ")
    await press(host, "Open a table and invite")
    await expect(host).to_have_url(re.compile("#/tables/"))

    assert not (await hall.spectator.table(host.url.rpartition("/")[2])).private


async def test_an_admin_who_is_also_a_player_finds_and_watches_a_private_match(hall, tabs):
    ann, bob, cat = await hall.players(3)
    await ann.say(await start_match([ann, bob], invite=[bob.username]), "only us")
    desk = await at_the_desk(tabs, "#/admin/refunds", cat)
    row = desk.locator(".desk-rows li", has_text=ann.username)
    await expect(row).to_contain_text("Private")
    await row.get_by_role("link").click()

    await expect(desk.locator(".chat li")).to_have_text([f"{ann.username} only us"])


async def test_a_hall_for_members_shows_a_stranger_only_its_door(hall, tabs):
    match, (ann, _) = await hall.match()
    member = hall.client()
    await member.sign_up(f"m{ann.username}", PASSWORD)
    await ann.say(match, "hello club")
    page = await tabs.open(f"#/matches/{match}", size="phone")
    await expect(page.locator(".chat li")).to_have_count(1)

    tabs.forgive(401)  # the closing of the door may overtake a request
    async with hall.set_to(visibility="members"):
        await expect(page.locator(".screen h1")).to_have_text("This hall is for its members")
        await page.reload()
        await expect(page.locator(".screen h1")).to_have_text("This hall is for its members")
        await look_over(page, "members-only")
        await assert_accessible(page)
        assert ann.username not in await page.content()
        await expect(page.locator(".outage")).to_be_empty()

        desk = await at_the_desk(tabs, "#/admin/refunds")
        await desk.locator(".desk-rows li", has_text=ann.username).get_by_role("link").click()
        await expect(desk.locator(".chat li")).to_have_count(1)

        await log_in(page, member.username)
        await expect(page.locator(".chat li")).to_have_text([f"{ann.username} hello club"])
        await expect(page).to_have_url(A_MATCH)
