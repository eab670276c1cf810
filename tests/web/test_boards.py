"""Places and leaderboards on the page."""

from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over
from tests.support.lobby import beat

ZONE = "America/Montevideo"


def local_ms(text):
    return round(1000 * datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp())


async def test_a_result_tells_who_came_second_and_boards_cover_any_period_and_bot_accounts(hall, tabs):
    match, players = await hall.match("generala", seats=4, options={"turn_time": "5m"})
    ann, bob, cat, _ = players
    for _ in players:
        mover = players[(await ann.match(match)).to_act[0]]
        while (own := await mover.match(match)).legal:
            await mover.move(match, own.legal[-1])
    for player in ann, bob, cat:
        await player.move(match, "resign")

    page = await tabs.open(f"#/matches/{match}", ann, timezone_id=ZONE)
    await expect(page.locator(".result [data-place]")).to_have_text(
        [f"Second: {cat.username}", f"Third: {bob.username}", "Your place: 4 of 4"]
    )
    await look_over(page, "places")
    await page.goto(f"/#/players/{cat.username}")
    await expect(page.locator(".fared b")).to_have_text("Place 2 of 4")

    await page.goto("/#/leaderboards/generala?period=dates&from=2020-01-01&to=2020-01-31")
    await expect(page.get_by_text("No public rated match ended in this period.")).to_be_visible()
    await page.get_by_label("Last day").fill("2999-01-01")
    await expect(page.locator(".leaders tr", has_text=cat.username)).to_contain_text("0.67")
    await page.get_by_label("Game", exact=True).select_option("")
    await page.get_by_role("heading", name="All games").wait_for()
    await page.reload()
    await expect(page.locator("tr[data-mine]")).to_contain_text("0 / 0 / 1−10")
    await look_over(page, "period")
    await assert_accessible(page)
    await page.get_by_label("Tonight").check()
    await expect(page.locator(".banner")).to_contain_text("6:00")

    bots = [await hall.player(bot=True) for _ in range(2)]
    shown = [f"{bot.username} (bot)" for bot in bots]
    match = await beat(*bots)
    await bots[0].say(match, "beep")
    await page.goto("/#/leaderboards/four_in_a_row?period=ever")
    await page.get_by_role("heading", name="Four in a Row").wait_for()
    await page.get_by_label("Bots").check()
    await expect(page.locator(".leaders")).to_contain_text(shown[0])
    await look_over(page, "bots")
    await page.goto(f"/#/matches/{match}")
    await page.reload()
    await expect(page.locator(".seat-words b")).to_have_text(shown)
    await expect(page.locator(".chat-lines li")).to_have_text(f"{shown[0]} beep")

    script = (
        "async ([chosen, now]) => (await import('/web/screens/periods.js')).boundsOf(chosen, new Date(now))"
    )
    for chosen, now, bounds in [
        ({"period": "tonight"}, "2027-03-01T01:30", {"since": "2027-02-28T06:00"}),
        ({"period": "tonight"}, "2027-03-01T22:30", {"since": "2027-03-01T06:00"}),
        ({"period": "month"}, "2027-02-28T23:30", {"since": "2027-02-01"}),
        (
            {"period": "dates", "from": "2027-01-05", "to": "2027-01-31"},
            "2027-03-01",
            {"since": "2027-01-05", "until": "2027-02-01"},
        ),
    ]:
        assert await page.evaluate(script, [chosen, local_ms(now)]) == {
            k: local_ms(v) for k, v in bounds.items()
        }
