"""Chips that come back, or that the admin moves, are shown at once and by their own name."""

from itertools import cycle

from playwright.async_api import expect

from tests.support.browser import look_over
from tests.support.hall import start_match


async def test_a_reversal_and_an_adjustment_show_on_open_pages(hall, tabs):
    match, (ann, bob) = await hall.match(stake=100)
    await bob.move(match, "resign")
    page, watcher = await tabs.open(f"#/matches/{match}", ann), await tabs.open(f"#/matches/{match}")
    for each in (page, watcher):
        await expect(each.locator(".result")).to_contain_text("gets 190")

    await hall.admin.request("POST", f"/v1/admin/matches/{match}/reverse", {"reason": "<b>fixed</b>"})
    for each in (page, watcher):
        await expect(each.locator(".result")).to_contain_text("Payout reversed")
        await expect(each.locator(".result")).not_to_contain_text("190")
    await expect(page.locator(".purse")).to_have_text("1,000 chips")
    gift = {"id": match, "chips": 7, "reason": "a gift"}
    await hall.admin.request("POST", f"/v1/admin/accounts/{ann.username}/adjustments", gift)
    await expect(page.locator(".purse")).to_have_text("1,007 chips")
    await page.reload()
    await expect(page.locator(".result")).to_contain_text("The admin's reason: <b>fixed</b>")
    await look_over(page, "reversed")


async def test_a_call_off_and_a_draw_are_no_payout(hall, tabs):
    players = await hall.players(2)
    drawn, knight_moves = await start_match(players, "chess", 30), cycle(["g1f3", "g8f6", "f3g1", "f6g8"])
    while to_act := (await hall.spectator.match(drawn)).to_act:
        await players[to_act[0]].move(drawn, next(knight_moves))
    stopped = await start_match(players, stake=100)
    await hall.admin.request("POST", f"/v1/admin/matches/{stopped}/call-off", {"reason": "a power cut"})

    page = await tabs.open(f"#/matches/{stopped}", players[0])
    await expect(page.locator(".result")).to_contain_text(
        "Every stake is returnedThe admin's reason: a power cut"
    )
    await page.locator(".purse").click()
    rows = page.locator(".statement tbody tr")
    await expect(rows.nth(0)).to_contain_text(
        "Stake returned, match called off · Four in a Row · a power cut"
    )
    await expect(rows.nth(2)).to_contain_text("Stake returned after a draw")
    await look_over(page, "returned")
    lines = (await players[0].statement()).lines
    assert [(line.kind, line.outcome) for line in lines[:3:2]] == [
        ("match_ended", "called_off"),
        ("match_ended", "drawn"),
    ]
