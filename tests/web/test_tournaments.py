"""A club night in browsers, from the form to the podium; and a private knockout with the admin's desk."""

import csv
import re

from playwright.async_api import expect

from tests.support.browser import assert_accessible, click_action, look_over, press
from tests.support.hall import ADMIN_TOKEN, eventually
from tests.support.phone import assert_in_view, open_on_phone, tap, tap_action

GAME = "rock_paper_scissors"


def round_of(client, tournament, number):
    """Its pairings, once it is paired."""

    async def paired():
        rounds = (await client.request("GET", f"/v1/tournaments/{tournament}"))["rounds"]
        return len(rounds) >= number and rounds[number - 1]["pairings"]

    return eventually(paired)


def board_of(page, match):
    return page.locator(f'.board[data-match="{match}"]')


async def create_by_form(page):
    await page.get_by_role("link", name="Host a tournament").click()
    await page.get_by_label("Game", exact=True).select_option(GAME)
    await expect(page.get_by_label("Name")).to_have_attribute("placeholder", re.compile("Rock"))
    await page.get_by_label("Name").fill("<b>Club</b> night")
    await page.locator(".terms-fold summary").click()
    await page.get_by_role("group", name="Rounds to win").get_by_role("radio", name="1", exact=True).check()
    await page.get_by_label("Time for each turn: another value").fill("30m")
    await page.get_by_role("group", name="Entry").get_by_role("radio", name="50", exact=True).check()
    await page.get_by_label("Pause between rounds: another value").fill("100ms")
    await page.get_by_label("Prizes: another value").fill("60 30")
    await press(page, "Create the tournament")
    await expect(page.get_by_text("These add up to 90.")).to_be_visible()
    await page.get_by_role("radio", name="50 / 30 / 20").check()
    await look_over(page, "tournament-form")
    await assert_accessible(page)
    await press(page, "Create the tournament")
    return "#" + (await page.get_by_label("Link", exact=True).input_value()).partition("#")[2]


async def test_five_people_play_a_swiss_from_a_shared_link_to_the_podium(hall, tabs):
    members = await hall.players(4)
    host = await tabs.open("#/", members[0])
    link = await create_by_form(host)
    tournament = link.rpartition("/")[2]
    others = [await tabs.open(link, member) for member in members[1:]]
    phone = await open_on_phone(tabs, link, locale="es")
    reloader, wanderer, newcomer = others[0], others[1], f"new{tournament[-8:]}"
    pages = dict(zip([member.username for member in members], [host, *others], strict=True)) | {
        newcomer: phone
    }

    await expect(phone.locator(".event-status .primary")).to_have_text("Inscribirme por 50 fichas")
    await tap(phone, ".event-status .primary")
    await phone.locator("[name=username]").fill(newcomer)
    await phone.locator("[name=password]").fill("a password")
    await phone.keyboard.press("Enter")
    for page in (host, *others):
        await press(page, "Join for 50 chips")
    await press(wanderer, "Leave, and take back 50 chips")
    await expect(wanderer.locator(".purse")).to_have_text("1,000 chips")
    await press(wanderer, "Join for 50 chips")
    for page in pages.values():
        await expect(page.locator(".purse")).to_contain_text("950")
    await expect(host.locator(".entrants li")).to_have_count(5)
    await host.get_by_placeholder("Message").fill("Good luck")
    await press(host, "Send")
    await expect(phone.get_by_role("log")).to_contain_text("Good luck")
    await wanderer.locator(".purse").click()
    await expect(wanderer.locator(".statement tbody tr").first).to_contain_text("entry · <b>Club</b> night")
    await press(host, "Start now")
    await press(host.get_by_role("dialog"), "Start")

    async def play(pairing, number):
        """Whoever is first in `pages` wins."""
        for name, move in zip(sorted(pairing["players"], key=[*pages].index), ("paper", "rock"), strict=True):
            await expect(board_of(pages[name], pairing["match"])).to_be_visible()
            await expect(pages[name].locator(".pot")).to_have_text(
                re.compile(rf"Club</b> night · \w+ {number}")
            )
            await (tap_action if name == newcomer else click_action)(pages[name], move)

    for number in (1, 2, 3):
        boards = [
            pairing for pairing in await round_of(hall.spectator, tournament, number) if pairing["match"]
        ]
        first, last = sorted(boards, key=lambda pairing: members[1].username not in pairing["players"])
        if number == 2:  # the round has opened while this page was gone
            await reloader.goto(f"/{link}")
        await play(first, number)
        early = pages[next(name for name in first["players"] if name != newcomer)]
        if number < 3:  # after the last round, it is left to go back by itself
            await early.locator(".result, .event").wait_for()
            await early.evaluate("document.querySelector('.result .primary')?.click()")
            await expect(early.locator(".event-status")).to_contain_text("1 of 2 matches in play")
        if number == 1:
            await early.get_by_role("radio", name="Crosstable").check()
            await expect(early.locator('.crosstable [data-outcome="won"]')).to_have_count(1)
            await look_over(early, "tournament-crosstable")
            await assert_accessible(early)
            await reloader.goto("about:blank")
        if number == 2:
            await reloader.reload()
        await play(last, number)

    await expect(phone.locator(".result, .podium")).to_be_visible()
    await phone.goto(f"/{link}")
    await expect(phone.locator(".podium")).to_be_visible()
    await assert_in_view(phone, [".podium", ".top-bar nav a"])
    await assert_accessible(phone)
    ended = await hall.spectator.request("GET", f"/v1/tournaments/{tournament}")
    prizes = {row["player"]: row["prize"] for row in ended["standings"]}
    assert sum(prizes.values()) == ended["pool"] == 5 * 50 - 12
    assert ended["champions"] == [members[0].username]
    for name, page in pages.items():
        balance = str(950 + prizes[name])
        await expect(page.locator(".purse")).to_have_text(re.compile(rf"^{balance[:-3]}[,.]?{balance[-3:]} "))
    for member in members:
        wallet = await member.request("GET", "/v1/wallet")
        assert (wallet["available"], wallet["held"]) == (950 + prizes[member.username], 0)

    late = pages[next(name for name in last["players"] if name != newcomer)]
    await late.goto(f"/{link}")
    async with late.expect_download() as saved:
        await press(late, "Download CSV")
    rows = list(csv.reader((await (await saved.value).path()).read_text("utf-8-sig").splitlines()))
    assert set(pages) <= {cell for row in rows for cell in row}
    await look_over(late, "tournament-podium")
    (champion,) = ended["champions"]
    await expect(early.locator('.podium [data-place="1"]')).to_contain_text(
        f"{champion}{prizes[champion]} chips"
    )


async def test_a_private_knockout_is_watched_by_its_link_and_undone_at_the_desk(hall, tabs):
    ann, bob, cat = players = await hall.players(3)
    terms = {
        "game": "four_in_a_row",
        "format": "knockout",
        "entry": 100,
        "round_pause": "0s",
        "private": True,
    }
    cup, spare = [
        await ann.request("POST", "/v1/tournaments", terms | {"name": name}) for name in ("Cup", "Spare")
    ]
    for player, each in [(ann, spare), *((player, cup) for player in players)]:
        await player.request("POST", f"/v1/tournaments/{each['id']}/join", {"key": each["key"]})
    link = f"#/tournaments/{cup['id']}%s?key={cup['key']}"
    page = await tabs.open(link % "/projector")
    await expect(page.locator('[data-part="invitation"] .projector-code svg')).to_be_visible()
    await expect(page.locator(".projector footer")).to_contain_text(link % "")

    await ann.request("POST", f"/v1/tournaments/{cup['id']}/start")
    (semi,) = [pairing for pairing in await round_of(ann, cup["id"], 1) if pairing["match"]]
    await expect(board_of(page, semi["match"])).to_be_visible()
    await assert_accessible(page)
    await page.goto(f"/{link % ''}")
    await expect(page.locator(".bracket h3")).to_have_text(["Semi-finals", "Final"])
    await look_over(page, "tournament-bracket")
    await page.locator(".bracket a").click()
    await page.locator(".pot a").click()
    by_name = {player.username: player for player in players}
    await by_name[semi["players"][0]].move(semi["match"], "resign")
    (final,) = await round_of(ann, cup["id"], 2)
    await expect(page.locator(f'.bracket a[href*="{final["match"]}"]')).to_contain_text("Live")
    await assert_accessible(page)
    await by_name[final["players"][0]].move(final["match"], "resign")
    await expect(page.locator(".event-status h2")).to_have_text(f"{final['players'][1]} wins")

    await page.goto("/#/admin/tournaments")
    await page.evaluate(
        "async (token) => (await import('/web/shell/admin-token.js')).adminToken.set(token)", ADMIN_TOKEN
    )
    for verb, name in (("Call off", "Spare"), ("Reverse prizes", "Cup")):
        await page.get_by_role("button", name=re.compile(rf"{verb} ?: {name}")).click()
        await page.get_by_label("Reason").fill("a mistake")
        await press(page.get_by_role("dialog"), verb)
        await expect(page.get_by_role("button", name=re.compile(rf": {name}"))).to_have_count(0)
    await look_over(page, "desk-tournaments")
    await page.get_by_role("link", name="Cup", exact=True).click()
    await expect(page.locator(".event-status")).to_contain_text("The admin's reason: a mistake")
    for player in (ann, bob, cat):
        wallet = await player.request("GET", "/v1/wallet")
        assert (wallet["available"], wallet["held"]) == (1000, 0)
