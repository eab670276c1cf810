"""From an invitation to an erased account, on a phone, in a hall that only its members see."""

import json
import re

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.hall import ADMIN_TOKEN, refusal_of
from tests.support.phone import PHONE, tap_square

PASSWORD = "a long secret"


async def test_a_friend_is_invited_plays_a_private_duel_renames_exports_and_erases(hall, tabs):
    ann, outsider = await hall.players(2)
    desk, friend = [await tabs.open(None, viewport=PHONE, has_touch=True) for _ in range(2)]
    async with hall.set_to(sign_up="invite", visibility="members"):
        await desk.add_init_script(f"sessionStorage.setItem('admin', '{ADMIN_TOKEN}')")
        await desk.goto("/#/admin/invitations")
        await press(desk, "Make an invitation")
        await friend.goto(await desk.get_by_label("Link", exact=True).input_value())
        await friend.locator("[name=username]").fill("newfriend")
        await friend.locator("[name=password]").fill(PASSWORD)
        await press(friend, "Create account")
        await expect(friend.locator(".purse")).to_contain_text("1,000")

        await friend.goto("/#/games/tictactoe")
        await friend.get_by_label("Stake in chips").fill("10")
        await friend.get_by_label("Keep the seats for").fill(ann.username)
        await press(friend, "Open a table and invite")
        await expect(friend).to_have_url(re.compile("#/tables/"))
        match = (await ann.join(friend.url.rpartition("/")[2])).match
        async with ann.live() as live:
            async for seen in live.watch(match):
                if seen.legal:
                    await live.move(match, seen.legal[0], turn=seen.turn)
                elif seen.to_act:
                    await tap_square(friend, await first_free_square(friend, seen.version))
        assert (await refusal_of(outsider.match(match))).code == "not_found"

        await press(friend.locator("#top-bar"), "newfriend")
        await friend.get_by_role("dialog").get_by_text("Profile").click()
        for name, answer in (
            (ann.username, "That name is taken"),
            ("oldfriend", "Your name is now oldfriend"),
        ):
            await friend.get_by_label("Name", exact=True).fill(name)
            await press(friend, "Change name")
            await expect(friend.locator(".problem, .toast").filter(has_text=answer)).to_be_visible()
        await expect(friend.locator("h1")).to_have_text("oldfriend")

        async with friend.expect_download() as saving:
            await press(friend, "Download my data")
        saved = await saving.value
        data = json.loads((await saved.path()).read_text())
        assert saved.suggested_filename == "stakehall-oldfriend.json"
        assert [(each["match"], each["players"]) for each in data["matches"]] == [
            (match, ["oldfriend", ann.username])
        ]
        await look_over(friend, "own-data")

        await press(friend, "Erase my account")
        dialog = friend.get_by_role("dialog")
        await dialog.get_by_label("Current password").fill("a guess")
        await press(dialog, "Erase for good")
        await expect(dialog.locator(".problem")).to_have_text("That is not your current password.")
        await assert_accessible(friend)
        await look_over(friend, "erase")
        await dialog.get_by_label("Current password").fill(PASSWORD)
        await press(dialog, "Erase for good")
        await expect(dialog).to_have_count(0)
        await expect(friend.locator(".toast").filter(has_text="The account is erased.")).to_be_visible()
        await expect(friend.locator(".notice")).to_contain_text("members")

        assert (await ann.history(match))[-1].players[0].startswith("former.")
        assert (await refusal_of(ann.scores("oldfriend"))).code == "not_found"
    for status in (401, 403, 409):
        tabs.forgive(status)


async def first_free_square(page, version):
    await shown(page, version)
    return await page.locator('[data-square]:not([aria-disabled="true"])').first.get_attribute("data-square")
