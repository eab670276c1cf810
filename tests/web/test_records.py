import asyncio
import copy
import json

from playwright.async_api import expect

from stakehall.audit import fairness
from stakehall.audit.verdict import Kept
from stakehall.engine import Catalog
from stakehall.exports.download import Download
from tests.support.browser import assert_accessible, look_over
from tests.support.hall import play_out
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
    await expect(page.locator('[data-standing="proven"]')).to_contain_text(
        ["this browser saw", "revealed seed"]
    )
    await expect(page.locator("[data-summary]")).to_contain_text("no deal to prove")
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


async def test_the_check_of_a_deal_that_stays_secret_opens_by_saying_that_nothing_is_proven(hall, tabs):
    match, (ann, bob) = await hall.match("high_card")
    await play_out(match, [ann, bob])
    page = await tabs.open("#/history", ann)
    await page.get_by_label("Check and download").click()
    await expect(page.locator("dialog p").first).to_contain_text("Nothing about this deal is proven")
    await look_over(page, "unproven")


async def test_the_page_finds_what_verify_finds(hall, tabs):
    page = await tabs.open("#/nowhere")
    poker, dice = await asyncio.gather(download_of(hall, "poker"), download_of(hall, "dice_duel"))
    script = "async (given) => (await import('/web/fairness/verdict.js')).findingsOf(...given)"
    cases = [(poker, None), (dice, None), *((poker, forge) for forge in SEAL_FORGERIES)]
    for honest, forge in [*cases, *((dice, forge) for forge in SEED_FORGERIES)]:
        download = copy.deepcopy(honest)
        noted = download["steps"][0]["commitment"]
        if forge:
            forge(download["steps"])
        verdict = fairness.verify(Download.decode(json.dumps(download).encode()), Catalog(), Kept((noted,)))
        findings = await page.evaluate(script, [download["steps"], noted])
        failures = [finding for finding in findings if finding["standing"] == "failed"]
        assert len(failures) == len(verdict.problems)
        assert bool(failures) == bool(forge)
        proven = {each["text"]: each.get("values") or {} for each in findings if each["standing"] == "proven"}
        assert proven.get("cards", {}).get("cards", 0) == verdict.cards
        assert ("seed" in proven) == bool(verdict.seed)


async def download_of(hall, game):
    match, players = await hall.match(game)
    if game == "poker":
        while not (snapshot := await players[0].match(match)).result:
            if first_event([snapshot.model_dump()], "board_dealt"):
                await players[1].move(match, "resign")
            elif snapshot.to_act:
                mover = players[snapshot.to_act[0]]
                await mover.move(match, "check" if "check" in (await mover.match(match)).legal else "call")
    else:
        await play_out(match, players)
    return await players[0].request("GET", f"/v1/matches/{match}/download")


def first_event(steps, kind):
    return next((event for step in steps for event in step["events"] if event["type"] == kind), None)


SEAL_FORGERIES = [
    lambda steps: first_event(steps, "deck_sealed")["leaves"].reverse(),
    lambda steps: first_event(steps, "board_dealt")["cards"].reverse(),
    lambda steps: first_event(steps, "board_dealt")["salts"].pop(),
    lambda steps: [first_event(steps, "board_dealt")[key].reverse() for key in ("cards", "salts")],
    lambda steps: first_event(steps, "hole_dealt").update(seat=1),
    lambda steps: steps[0]["view"]["hand"]["board"].append("As"),
    lambda steps: steps[0]["view"]["hand"]["players"][0]["cards"].append("As"),
]
SEED_FORGERIES = [
    lambda steps: steps[-1]["result"].update(seed="00" * 32),
    lambda steps: steps[-1].update(commitment="0" * 64),
    lambda steps: [step.update(commitment="0" * 64) for step in steps],
]
