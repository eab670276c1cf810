from playwright.async_api import expect

from stakehall.exports.download import Download
from tests.support.browser import assert_accessible, look_over
from tests.support.lobby import move_once_each


async def test_a_finished_match_is_checked_downloaded_ranked_and_on_the_statement(hall, tabs):
    match, (ann, bob) = await hall.match("reversi", stake=100)
    page = await tabs.open(f"#/matches/{match}", ann)
    await page.locator(".board[data-version]").wait_for()
    await move_once_each(match, [ann, bob])
    await bob.move(match, "resign")
    await page.locator(".result").wait_for()

    await page.goto("/#/history")
    row = page.locator(".past li")
    await expect(row).to_contain_text(f"with {bob.username}WonChips +90")
    await expect(row.get_by_role("link", name="Replay")).to_have_attribute(
        "href", f"#/matches/{match}/replay"
    )
    await look_over(page, "player")
    await assert_accessible(page)
    await row.get_by_label("Check and download").click()
    await expect(page.locator(".verdict")).to_contain_text("no deal to prove")
    await look_over(page, "fair")
    await assert_accessible(page)
    async with page.expect_download() as saving:
        await page.get_by_role("button", name="Download JSON").click()
    assert Download.decode((await (await saving.value).path()).read_bytes()).steps[0].seat == 0

    await page.goto("/#/leaderboards")
    await page.get_by_role("heading", name="Leaderboards").wait_for()
    await page.get_by_label("Game", exact=True).select_option("reversi")
    await expect(page.locator("tr[data-mine]")).to_contain_text("1 / 0 / 0+90")
    await look_over(page, "leaderboard")
    await assert_accessible(page)

    await page.locator(".purse").click()
    await expect(page.locator(".statement .gain")).to_have_text(["+190", "−100", "+1,000"])
    await look_over(page, "wallet")
    await assert_accessible(page)


async def test_a_player_with_no_chips_is_led_to_the_top_up(hall, tabs):
    match, (ann, _) = await hall.match(stake=1000)
    await ann.move(match, "resign")
    page = await tabs.open("#/", ann)
    await page.locator(".calls").get_by_role("link", name="Wallet").click()
    await page.get_by_role("button", name="Claim 200 chips").click()
    await expect(page.locator(".statement tbody tr").first).to_contain_text("Daily top-up")
    await expect(page.locator(".purse")).to_have_text("200 chips")


async def test_a_profile_follows_its_player_to_another_browser(hall, tabs):
    ann = hall.client()
    await ann.sign_up("profiled", "the old secret")
    page = await tabs.open("#/profile", ann)
    await page.get_by_role("radio", name="Owl").check()
    await page.get_by_label("Country").select_option("UY")
    await expect(page.locator('.me [data-initial="🦉"]')).to_have_attribute("data-flag", "🇺🇾")
    await look_over(page, "profile")
    await assert_accessible(page)
    async with page.expect_response("**/v1/profile"):
        await page.get_by_label("Midnight").check()
    await page.get_by_label("New password").fill("the new secret")
    for current, answer in (("a guess", "not your current password"), ("the old secret", "is changed")):
        await page.get_by_label("Current password").fill(current)
        await page.get_by_role("button", name="Change password").click()
        await expect(page.get_by_text(answer)).to_be_visible()
    tabs.forgive(403)

    await ann.log_in("profiled", "the new secret")
    other = await tabs.open(None, ann)
    await other.route(
        "**/profile/choices", lambda route: route.fulfill(json={"avatars": {}, "countries": []})
    )
    await other.goto("/#/wallet")
    await expect(other.locator("html")).to_have_attribute("data-theme", "midnight")
    await expect(other.locator(".me [data-flag]")).to_have_attribute("data-initial", "P")
