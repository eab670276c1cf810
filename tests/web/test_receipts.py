"""The page keeps its player's receipts, and warns of what they should know."""

from playwright.async_api import expect

from stakehall.signing.saved import notes_in, saved_text
from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.hall import eventually, start_match
from tests.support.notes import STRANGER

KEPT = "(count) => JSON.parse(localStorage.getItem('match-receipts'))?.length === count"


async def test_receipts_are_kept_unasked_and_a_reset_or_a_new_key_is_told(hall, tabs):
    ann, bob = hall.client(), await hall.player()
    await ann.sign_up(f"{bob.username}r", "a password")
    await ann.move(missed := await start_match([ann, bob]), "resign")
    reset = await hall.admin.request("POST", f"/v1/admin/accounts/{ann.username}/password")
    await ann.log_in(reset["username"], reset["password"])

    async def is_in_history():
        return (await ann.past_matches(ann.username)).matches

    await eventually(is_in_history)
    match = await start_match([ann, bob])
    page = await tabs.open(f"#/matches/{match}", ann)
    await expect(page.locator("[data-warning=reset]")).to_contain_text("The admin reset your password")
    await press(page, "Understood")
    await shown(page, 1)
    await bob.move(match, "resign")
    await page.wait_for_function(KEPT, arg=2)
    await press(page, "Check and download")
    await expect(page.locator("[data-receipt=sound]")).to_contain_text("this browser keeps the receipt")
    await look_over(page, "receipt")

    await page.evaluate("(key) => localStorage.setItem('hall-key', JSON.stringify(key))", str(STRANGER.key))
    await page.goto("/#/profile")
    await page.reload()
    await expect(page.locator("[data-warning]")).to_contain_text("signing key has changed")
    async with page.expect_download() as saving:
        await press(page, "Save my receipts")
    saved = saved_text(await (await saving.value).path())
    assert set(notes_in(saved)) == set(notes_in(await ann.receipt(missed) + await ann.receipt(match)))
    assert saved.startswith(f"key {ann.hall_key}\n")
    await look_over(page, "receipts")
    await assert_accessible(page)
    await press(page, "Understood")
    assert await page.evaluate("JSON.parse(localStorage.getItem('hall-key'))") == ann.hall_key
